--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local loose: any = kit

test("a misspelt, missing or mistyped prop is named", function()
	expect.fails("kit.switch has no prop 'valeu'. It takes", function() loose.switch { valeu = true } end)
	expect.fails("kit.tabs needs 'options'", function() loose.tabs {} end)
	expect.fails("kit.number needs a number or a function as 'min', not a string", function() loose.number { min = "1" } end)
	expect.fails("kit.tree takes no children", function() loose.tree { items = {}, "child" } end)
	expect.fails("kit.dialog takes a table", function() loose.dialog("Title") end)
	expect.fails("kit.split needs two children", function() loose.split { "one" } end)
	expect.fails("the kit has no 'tabel'", function() return loose.tabel end)
end)

test("so is a mistake in an item, an option, a column or a message", function()
	expect.fails("has no prop 'onclick'", function() mount(loose.menu { items = { { label = "A", onclick = print } } }) end)
	expect.fails("an option needs 'value'", function() mount(loose.tabs { options = { { label = "A" } } }) end)
	expect.fails("needs 'field'", function() loose.table { items = {}, key = "id", columns = { { label = "A" } } } end)
	expect.fails("needs an 'id' and a 'label'", function() mount(loose.tree { items = { { id = 1 } } }) end)
	expect.fails("has no prop 'seconds'", function() loose.toast {} { "Saved", seconds = 1 } end)
	expect.fails("no screen 'menu'", function() mount(loose.screens { value = { "menu" }, screens = {} }) end)
end)

test("a state is bound both ways, another getter one way, and a fixed value is the first", function()
	local state, heard = ui.state(false), {}
	local screen = mount(ui.column {
		kit.switch { "State", value = state },
		kit.switch { "Memo", value = ui.memo(function() return state() end), on_change = function(on) table.insert(heard, on) end },
		kit.switch { "Fixed", value = true },
	})
	screen:click("Memo")
	expect.told(screen, "Memo", { checked = false })
	screen:click("State")
	expect.told(screen, "Memo", { checked = true })
	assert(#heard == 1 and heard[1] == true)
	screen:click("Fixed")
	expect.told(screen, "Fixed", { checked = false })
end)

test("a widget that is mounted twice has two states", function()
	local switch = kit.switch { "Twin" }
	local screen = mount(ui.column { switch, ui.column { id = "second", switch } })
	screen:click("second")
	expect.told(screen, "Twin", { checked = false })
end)

test("style is laid over a widget's own", function()
	local style = { w = 333, grow = 0 }
	for name, given in {
		switch = {},
		number = {},
		combobox = { options = {} },
		radio_group = { options = { "A" } },
		tabs = { options = { { value = "A" } } },
		context_menu = { items = {} },
		menu = { items = {} },
		split = { "A", "B" },
		tree = { items = {} },
		table = { items = {}, key = "id", columns = { { field = "id", label = "Id" } } },
		screens = { value = {}, screens = {} },
	} :: { [string]: any } do
		given.style = style
		local screen = mount(ui.row { ui.row { id = "around", loose[name](given) } })
		expect.equal(`{name} {expect.box(screen, "around").w}`, `{name} 333`)
	end
end)
