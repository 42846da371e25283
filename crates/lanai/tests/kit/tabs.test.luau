--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local function start(direction: any): (Screen, State<string>)
	local tab, options = ui.state("One"), {} :: { any }
	for _, name in { "One", "Two", "Three" } do
		table.insert(options, { value = name, content = function() return ui.button { `In {name}` } end })
	end
	return mount(ui.column { direction = direction, kit.tabs { id = "tabs", label = "Pages", value = tab, options = options } }), tab
end

test("only the chosen tab's content is mounted", function()
	local screen = start()
	screen:click("Two")
	assert(screen:find("In Two") and not screen:find("In One"))
end)

test("Tab goes to the chosen tab, and then into its content", function()
	local screen, tab = start()
	tab("Two")
	expect.keys(screen, expect.focus_among(screen, { "One", "Two", "Three", "In Two" }), { "Tab", "Two", "Tab", "In Two" })
end)

test("the arrows wrap, and Home and End go to the ends", function()
	local screen, tab = start()
	expect.keys(screen, tab, { "Tab", "One", "Right", "Two", "End", "Three", "Right", "One", "Left", "Three", "Home", "One" })
	expect.focus(screen, "One")
end)

test("right to left, the left arrow is onwards", function()
	local screen, tab = start("rtl")
	expect.keys(screen, tab, { "Tab", "One", "Left", "Two", "Right", "One" })
end)

test("a pad's shoulders change tab from inside the content", function()
	local screen, tab = start()
	screen:click("In One")
	expect.pad(screen, "RightShoulder")
	expect.equal(tab(), "Two")
	expect.pad(screen, "LeftShoulder", "LeftShoulder")
	expect.equal(tab(), "Three")
	expect.pad(screen, "Left", "South")
	expect.equal(tab(), "Two")
end)

test("a screen reader is told of the list and which tab is selected", function()
	local screen = start()
	expect.told(screen, "tabs", { role = "tablist", label = "Pages" })
	expect.told(screen, "One", { role = "tab", label = "One", selected = true })
	expect.told(screen, "Two", { selected = false })
end)
