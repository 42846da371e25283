--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local function node(name: string, children: { any }?): any
	return { id = name, label = name, children = children }
end

local ITEMS = { node("src", { node("app", { node("main") }), node("lib") }), node("docs", { node("guide") }), node("license") }

local function start(items: { any }?, direction: any): (Screen, State<string?>, { string })
	local chosen, opened = ui.state(nil :: string?), {}
	local screen = mount(ui.column { direction = direction,
		kit.tree { id = "tree", label = "Files", items = items or ITEMS, value = chosen,
			on_submit = function(item) table.insert(opened, item.id) end },
		ui.button { "After" },
	})
	screen:press("Tab")
	return screen, chosen, opened
end

local function shown(screen: Screen): () -> string
	return function() return expect.box(screen, "tree").text end
end

test("it is one Tab stop", function()
	local screen = start()
	expect.keys(screen, expect.focus_among(screen, { "tree", "After" }), { "Down", "tree", "Tab", "After", "Shift+Tab", "tree" })
end)

test("Space selects, Up and Down move without wrapping, and Home and End go to the ends", function()
	local screen, chosen = start()
	expect.keys(screen, chosen, { "Space", "src", "Up", "src", "Down", "docs", "End", "license", "Down", "license", "Home", "src" })
end)

test("Right opens and then enters, and Left leaves and then closes", function()
	for direction, key in { ltr = { "Right", "Left" }, rtl = { "Left", "Right" } } :: { [string]: any } do
		local screen, chosen = start(nil, direction)
		expect.keys(screen, shown(screen), { key[1], "src app lib docs license" })
		expect.keys(screen, chosen, { key[1], "app", "Down", "lib", key[1], "lib", key[2], "src" })
		expect.keys(screen, shown(screen), { key[2], "src docs license" })
	end
end)

test("Enter turns a branch over and submits a leaf, and * opens the siblings", function()
	local screen, _, opened = start()
	expect.keys(screen, shown(screen), { "Enter", "src app lib docs license", "Enter", "src docs license" })
	expect.keys(screen, shown(screen), { "*", "src app lib docs guide license" })
	screen:press("End")
	screen:press("Enter")
	expect.equal(table.concat(opened), "license")
end)

test("letters find an item", function()
	local screen, chosen = start()
	screen:press("*")
	expect.keys(screen, chosen, { "l", "lib", "i", "lib", "c", "license" })
end)

test("a click selects and opens, and a double click submits", function()
	local screen, chosen, opened = start()
	screen:click("docs")
	screen:double_click("guide")
	assert(chosen() == "guide" and table.concat(opened) == "guide")
	expect.keys(screen, chosen, { "Up", "docs" })
end)

test("a click closes a branch only on its chevron, or once it is selected", function()
	for direction, chevron in { ltr = 18, rtl = 782 } :: { [string]: any } do
		local screen = start(nil, direction)
		screen:press("*")
		screen:click("docs")
		assert(screen:find("guide"))
		screen:click("docs")
		screen:click({ x = chevron, y = 20 })
		expect.equal(shown(screen)(), "src docs license")
	end
end)

test("a pad leaves it at its end", function()
	local screen, chosen = start()
	expect.pad(screen, "Down", "Down", "Down")
	expect.equal(chosen(), "license")
	expect.focus(screen, "After")
end)

test("a long tree mounts only what is in view, and keeps the cursor there", function()
	local items = {}
	for n = 1, 10_000 do
		items[n] = node(`{n}`)
	end
	local screen, chosen = start(items)
	expect.keys(screen, chosen, { "PageDown", "17", "PageDown", "33", "PageUp", "17", "End", "10000" })
	local box, last = expect.box(screen, "tree"), expect.box(screen, "10000")
	assert(#screen:texts() < 30 and last.y > 500 and last.y + last.h <= box.h)
	screen:scroll("tree", -5000)
	expect.keys(screen, chosen, { "Up", "9999" })
	assert(screen:find("9999"))
end)

test("a screen reader is told of levels, branches and the selection", function()
	local screen = start()
	screen:click("src")
	screen:click("lib")
	expect.told(screen, "tree", { role = "tree", label = "Files", active = "lib" })
	expect.told(screen, "src", { role = "treeitem", level = 1, expanded = true, selected = false })
	expect.told(screen, "app", { level = 2, expanded = false })
	expect.told(screen, "lib", { level = 2, selected = true })
	expect.equal(screen:describe("lib").expanded, nil)
end)
