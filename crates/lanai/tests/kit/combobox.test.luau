--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local function start(options: { string }?): (Screen, State<string>, { string })
	local text, submitted = ui.state(""), {}
	local screen = mount(ui.column { align = "start",
		kit.combobox { id = "fruit", label = "Fruit", value = text, autofocus = true,
			options = options or { "Pineapple", "Apple", "Cherry" },
			on_submit = function(choice) table.insert(submitted, choice) end },
		ui.button { "After" },
	})
	return screen, text, submitted
end

local function active(screen: Screen): () -> string
	return function()
		local told = screen:describe("fruit")
		return if told.expanded then told.active or "open" else "shut"
	end
end

test("typing narrows the options, best first, and Enter takes the first", function()
	local screen, text, submitted = start()
	screen:type("app")
	assert(not screen:find("Cherry") and expect.box(screen, "Apple").y < expect.box(screen, "Pineapple").y)
	expect.keys(screen, active(screen), { "Enter", "shut" })
	assert(text() == "Apple" and submitted[1] == "Apple" and #submitted == 1)
end)

test("the arrows open it and wrap, and focus stays in the input", function()
	local screen = start()
	expect.keys(screen, active(screen), { "Down", "Pineapple", "Down", "Apple", "Up", "Pineapple", "Up", "Cherry", "Down", "Pineapple" })
	expect.focus(screen, "fruit")
	expect.keys(screen, active(screen), { "Escape", "shut", "Up", "Cherry", "Alt+Up", "shut", "Alt+Down", "open" })
	for _, key in { "Left", "Right", "Home", "End" } do
		expect.keys(screen, active(screen), { "Down", "Pineapple", key, "open" })
	end
end)

test("text that is no option can be submitted", function()
	local screen, _, submitted = start()
	screen:type("Ap")
	screen:press("Escape")
	screen:press("Enter")
	expect.equal(submitted[1], "Ap")
end)

test("Tab takes the option and goes on", function()
	local screen, text = start()
	screen:type("ch")
	expect.keys(screen, text, { "Tab", "Cherry" })
	expect.focus(screen, "After")
end)

test("the pointer opens it and chooses", function()
	local screen, text = start()
	local input = expect.box(screen, "fruit")
	screen:click({ x = input.x + input.w + 16, y = input.y + 12 })
	screen:click("Cherry")
	assert(text() == "Cherry" and not screen:find("Apple"))
	expect.focus(screen, "fruit")
end)

test("a pad opens it with its button, and otherwise passes by", function()
	local screen, text = start()
	expect.pad(screen, "South", "Down", "South", "Down")
	expect.equal(text(), "Apple")
	expect.focus(screen, "After")
end)

test("of many options only a few are mounted, and the current one is in view", function()
	local options = {}
	for n = 1, 5000 do
		options[n] = `Option {n}`
	end
	local screen = start(options)
	expect.keys(screen, active(screen), { "Up", "Option 5000", "Up", "Option 4999" })
	assert(#screen:texts() < 30 and expect.box(screen, "Option 5000").y < 320)
	expect.keys(screen, active(screen), { "Down", "Option 5000", "Down", "Option 1" })
end)

test("a screen reader is told of a combobox and its options", function()
	local screen = start()
	screen:type("p")
	expect.told(screen, "fruit", { role = "combobox", label = "Fruit", value = "p", expanded = true })
	expect.told(screen, "Pineapple", { role = "option", selected = true })
	expect.told(screen, "Apple", { role = "option", selected = false })
end)

test("Enter keeps text that is only inside an option, and case counts for nothing in any script", function()
	for typed, wanted in { apple = "apple", ["écl"] = "Éclair" } do
		local screen, text = start({ "Pineapple", "Éclair" })
		screen:type(typed)
		screen:press("Enter")
		expect.equal(text(), wanted)
	end
end)

test("in a short window its list is cut to the room beside the input", function()
	local screen = mount(ui.column { zoom = 2, pt = 60, align = "start",
		kit.combobox { id = "fruit", label = "Fruit", autofocus = true, options = string.split("a b c d e f g h i", " ") },
	}, { w = 450, h = 320 })
	screen:press("Down")
	local input = expect.box(screen, "fruit")
	assert(expect.box(screen, "a").y >= input.y + input.h)
end)
