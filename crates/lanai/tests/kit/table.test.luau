--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

type Person = { id: number, name: string, age: number }
type Table = { screen: Screen, active: () -> string?, selected: () -> string, items: State<{ any }>, submitted: { number } }

local function people(): { any }
	return {
		{ id = 1, name = "Cleo", age = 30 },
		{ id = 2, name = "ada", age = 9 },
		{ id = 3, name = "Dan" },
		{ id = 4, name = "Bo", age = 30.5 },
	}
end

local function many(count: number): { any }
	local all = {}
	for n = 1, count do
		all[n] = { id = n, name = `Row {n}`, age = -n }
	end
	return all
end

local function start(first: { any }?, around: any): Table
	local items, selected, submitted = ui.state(first or people()), ui.state({} :: { [any]: boolean }), {} :: { number }
	local function rename(item: any, text: string)
		item.name = text
		items(items())
	end
	local screen = mount(ui.column { style = around,
		kit.table { id = "table", label = "People", items = items, key = "id", value = selected,
			columns = { { field = "name", label = "Name", w = 150, on_edit = rename }, { field = "age", label = "Age" } },
			on_submit = function(item) table.insert(submitted, item.id) end },
		ui.button { "After" },
	})
	screen:press("Tab")
	local function keys(): string
		local all = {}
		for key in selected() do
			table.insert(all, key)
		end
		table.sort(all)
		return table.concat(all, ",")
	end
	return { screen = screen, items = items, submitted = submitted, selected = keys,
		active = function() return screen:describe("table").active end }
end

local function names(screen: Screen): string
	return (string.gsub(string.gsub(expect.box(screen, "table").text, "Name Age", ""), "%A", ""))
end

test("it is one Tab stop, and the arrows move by cell as far as the header", function()
	local it = start()
	expect.keys(it.screen, it.active, { "Down", "ada", "Right", "9", "Right", "9", "Up", "30", "Up", "Age", "Up", "Age", "Left", "Name" })
	it.screen:press("Tab")
	expect.focus(it.screen, "After")
end)

test("Home and End go along the row, and with Ctrl to the corners", function()
	local it = start()
	expect.keys(it.screen, it.active, { "End", "30", "Home", "Cleo", "Ctrl+End", "30.5", "Ctrl+Home", "Cleo" })
end)

test("right to left, the left arrow is onwards", function()
	local it = start(nil, { direction = "rtl" })
	expect.keys(it.screen, it.active, { "Left", "30", "Right", "Cleo" })
end)

test("Shift extends the selection, Ctrl moves without it, and Space toggles", function()
	local it = start()
	expect.keys(it.screen, it.selected, { "Down", "2", "Shift+Down", "2,3", "Shift+Up", "2", "Shift+Up", "1,2", "Shift+Up", "1,2" })
	expect.keys(it.screen, it.selected, { "Ctrl+Down", "1,2", "Space", "1", "Ctrl+Down", "1", "Ctrl+Space", "1,3" })
	expect.keys(it.screen, it.selected, { "Ctrl+A", "1,2,3,4", "Shift+Space", "3" })
end)

test("a click selects one row, with Shift a range, and with Ctrl one more or less", function()
	local it = start()
	for _, step in { { "KeyQ", "ada", "2" }, { "ShiftLeft", "Bo", "2,3,4" }, { "ControlLeft", "Dan", "2,4" }, { "ControlLeft", "Cleo", "1,2,4" } } do
		if step[1] ~= "KeyQ" then
			it.screen:key_down(step[1])
		end
		it.screen:click(step[2])
		it.screen:key_up(step[1])
		expect.equal(it.selected(), step[3])
	end
	it.screen:right_click("Bo")
	expect.equal(it.selected(), "1,2,4")
	it.screen:right_click("Dan")
	expect.equal(it.selected(), "3")
end)

test("a header sorts by a click, Enter or Space, with no value last, and the cursor keeps its row", function()
	local it = start()
	local function order(): string
		return names(it.screen)
	end
	it.screen:click("Dan")
	it.screen:click("Name")
	expect.equal(order(), "adaBoCleoDan")
	expect.keys(it.screen, order, { "Enter", "DanCleoBoada", "Right", "DanCleoBoada", "Space", "adaCleoBoDan", "Space", "BoCleoadaDan" })
	assert(it.selected() == "3" and it.items()[1].id == 1)
end)

test("text sorts as in an English index", function()
	local wanted = { "Ærø", "de Vries", "Émile", "Eve", "page 2", "Page 010", "page 11", "Zoë" }
	local items: { any } = {}
	for id, place in { 8, 6, 3, 1, 7, 4, 2, 5 } do
		items[id] = { id = id, name = wanted[place] }
	end
	local screen = start(items).screen
	screen:click("Name")
	expect.equal(expect.box(screen, "table").text, `Name Age {table.concat(wanted, " ")}`)
end)

test("sorting agrees with a stable comparison", function()
	local items: { any } = {}
	math.randomseed(7)
	for n = 1, 14 do
		items[n] = { id = n, name = string.char(64 + n), age = math.random(4) }
	end
	local it, wanted = start(items), table.clone(items) :: { Person }
	for _, sign in { 1, -1 } do
		table.sort(wanted, function(a: Person, b: Person) return if a.age == b.age then a.id < b.id else sign * a.age < sign * b.age end)
		local letters = ""
		for _, item in wanted do
			letters ..= item.name
		end
		it.screen:click("Age")
		expect.equal(names(it.screen), letters)
	end
end)

test("a column is resized by its edge, zoomed too, or by Shift and an arrow in its header", function()
	for _, zoom in { 1, 2 } do
		local it = start(nil, { zoom = zoom })
		it.screen:drag({ x = 146 * zoom, y = 15 }, { x = 186 * zoom, y = 15 })
		local function width(): number
			return (expect.box(it.screen, "30").x - expect.box(it.screen, "Cleo").x) / zoom
		end
		expect.keys(it.screen, width, { "Up", 190, "Shift+Right", 206, "Shift+Left", 190 })
		expect.equal(names(it.screen), "CleoadaDanBo")
	end
end)

test("Enter, F2, a letter or a double click edits a cell, and Enter keeps the edit", function()
	local it = start()
	for key, wanted in { Enter = "x", F2 = "x", q = "qx" } :: { [string]: any } do
		it.items(people())
		it.screen:press(key)
		it.screen:type("x")
		expect.keys(it.screen, it.active, { "Enter", wanted })
		expect.focus(it.screen, "table")
	end
	it.screen:double_click("Dan")
	it.screen:type("Don")
	it.screen:click("Bo")
	expect.equal(it.items()[3].name, "Don")
end)

test("Escape drops an edit, and the arrows stay in it", function()
	local it = start()
	it.screen:press("F2")
	it.screen:type("x")
	it.screen:press("Down")
	expect.keys(it.screen, it.active, { "Escape", "Cleo", "Down", "ada" })
end)

test("Enter or a double click on any other cell submits its row", function()
	local it = start()
	it.screen:double_click("9")
	it.screen:press("Up")
	it.screen:press("Enter")
	expect.equal(table.concat(it.submitted, ","), "2,1")
end)

test("an item that is changed in place shows once its array is written", function()
	local it = start()
	it.items()[2].age = 10
	it.items(it.items())
	assert(it.screen:find("10") and not it.screen:find("9"))
end)

test("a pad leaves it at its end", function()
	local it = start()
	expect.pad(it.screen, "Down", "Down", "Down", "Down")
	expect.equal(it.selected(), "4")
	expect.focus(it.screen, "After")
end)

test("a long table mounts only what is in view, under its header, and keeps the cursor there", function()
	local it = start(many(20_000))
	expect.keys(it.screen, it.active, { "PageDown", "Row 16", "PageDown", "Row 31", "PageUp", "Row 16", "Ctrl+End", "-20000" })
	local last = expect.box(it.screen, "-20000")
	assert(#it.screen:texts() < 60 and last.y > 500 and last.y + last.h <= expect.box(it.screen, "table").h)
	assert(expect.box(it.screen, "Name").y < 20)
	it.screen:scroll("table", -9000)
	expect.keys(it.screen, it.active, { "Up", "-19999", "Ctrl+Home", "Row 1" })
	assert(expect.box(it.screen, "Row 1").y >= 34)
end)

test("the cursor survives its row, and every key an empty table", function()
	local it = start()
	it.screen:click("Bo")
	it.items({ people()[1], people()[2] })
	expect.equal(it.active(), "ada")
	it.items({})
	for _, key in { "Down", "Shift+Down", "PageDown", "PageUp", "Ctrl+A", "Ctrl+End", "Ctrl+Home", "F2", "x", "Space", "Enter" } do
		it.screen:press(key)
	end
	expect.equal(it.active(), "Name")
end)

test("a screen reader is told of a grid, its headers and their order", function()
	local it = start()
	it.screen:click("Age")
	expect.told(it.screen, "table", { role = "grid", label = "People" })
	expect.told(it.screen, "Age", { role = "columnheader", label = "Age", description = "ascending" })
	expect.equal(it.screen:describe("Name").description, nil)
end)

test("a shortcut and a pad's shoulder find an edit made", function()
	for _, code in { "F5", "PadRightShoulder" } do
		local edited = ""
		local screen = mount(kit.table { label = "People", items = people(), key = "id", columns = {
			{ field = "name", label = "Name", on_edit = function(_: any, text: string) edited = text end },
		} })
		screen:click("Cleo")
		screen:type("Eve")
		screen:key_down(code)
		expect.equal(edited, "Eve")
	end
end)

test("when the selected range is removed, the cursor is on the row that followed it", function()
	local items = ui.state(many(10))
	local screen = mount(kit.table { id = "table", label = "Rows", items = items, key = "id", columns = { { field = "name", label = "Name" } } })
	screen:click("Row 2")
	for _ = 1, 3 do
		screen:press("Shift+Down")
	end
	for _ = 2, 5 do
		table.remove(items(), 2)
	end
	items(items())
	expect.told(screen, "table", { active = "Row 6" })
end)

test("the word nil can be typed into an empty cell", function()
	local edited = ""
	local screen = mount(kit.table { label = "People", items = people(), key = "id", columns = {
		{ field = "name", label = "Name" },
		{ field = "age", label = "Age", on_edit = function(_: any, text: string) edited = text end },
	} })
	screen:click("Dan")
	screen:press("Right")
	screen:type("nil")
	screen:press("Enter")
	expect.equal(edited, "nil")
end)
