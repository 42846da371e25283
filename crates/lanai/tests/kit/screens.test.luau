--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local function start(): (Screen, State<{ string }>)
	local stack = ui.state({ "menu" })
	local screen = mount(kit.screens { value = stack, screens = {
		menu = function(go)
			return ui.column { ui.checkbox { "Hard" }, ui.button { "Settings", on_click = function() go.push("settings") end } }
		end,
		settings = function(go)
			return ui.column { ui.select { id = "select", options = { "Low", "High" } }, ui.button { "Back", on_click = go.back } }
		end,
	} })
	screen:click("Hard")
	screen:click("Settings")
	screen:advance(1)
	return screen, stack
end

test("a pushed screen takes the whole box and focus, and hides the one below", function()
	local screen, stack = start()
	assert(table.concat(stack(), ",") == "menu,settings" and not screen:find("Hard"))
	expect.focus(screen, "select")
	expect.equal(expect.box(screen, "select").w, 800)
end)

test("going back by a button, Escape or a pad restores state and focus", function()
	for _, back in {
		function(screen: Screen) screen:click("Back") end,
		function(screen: Screen) screen:press("Escape") end,
		function(screen: Screen) expect.pad(screen, "East") end,
	} do
		local screen, stack = start()
		back(screen)
		expect.focus(screen, "Settings")
		expect.told(screen, "Hard", { checked = true })
		screen:advance(1)
		assert(#stack() == 1 and not screen:find("Back"))
	end
end)

test("Escape closes an open menu first, and never removes the last screen", function()
	local screen, stack = start()
	expect.keys(screen, function() return #stack() end, { "Enter", 2, "Escape", 2, "Escape", 1, "Escape", 1 })
end)

test("writing the stack changes the screen", function()
	local screen, stack = start()
	stack({ "settings", "menu" })
	screen:advance(1)
	expect.told(screen, "Hard", { checked = false })
	expect.focus(screen, "Hard")
end)

test("a screen that is pushed again while it leaves takes focus, and Escape goes back from it", function()
	local screen, stack = start()
	screen:press("Escape")
	screen:advance(0.05)
	screen:press("Enter")
	screen:advance(1)
	expect.focus(screen, "select")
	screen:press("Escape")
	expect.equal(#stack(), 1)
end)
