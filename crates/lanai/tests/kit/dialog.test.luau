--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local function start(): (Screen, State<boolean>, State<number>)
	local open, dismissals = ui.state(false), ui.state(0)
	local screen = mount(ui.column { align = "start",
		ui.button { "Open", on_click = function() open(true) end },
		kit.dialog { id = "dialog", open = open, label = "Delete it?", on_dismiss = function() dismissals(dismissals() + 1) end,
			ui.button { "Keep" },
			ui.button { "Delete" },
		},
	})
	screen:click("Open")
	screen:advance(1)
	return screen, open, dismissals
end

test("focus goes in, Tab and Shift+Tab stay in, and Escape gives it back", function()
	local screen, open, dismissals = start()
	expect.focus(screen, "Keep")
	local focus = expect.focus_among(screen, { "Open", "Keep", "Delete" })
	expect.keys(screen, focus, { "Tab", "Delete", "Tab", "Keep", "Shift+Tab", "Delete", "Escape", "Open" })
	assert(not open() and dismissals() == 1)
end)

test("a press outside and a pad's back button close it", function()
	local screen, open = start()
	screen:click({ x = 790, y = 590 })
	assert(not open())
	open(true)
	expect.pad(screen, "East")
	assert(not open())
end)

test("it fits a small viewport", function()
	local screen = start()
	screen:resize(240, 120)
	local box = expect.box(screen, "dialog")
	assert(box.w < 240 and box.h < 120)
end)

test("a screen reader is told of a dialog by its title", function()
	local screen = start()
	expect.told(screen, "dialog", { role = "dialog", label = "Delete it?" })
	expect.told(screen, "Delete it?", { role = "heading" })
end)

test("the shortcuts of a menu behind it wait until it closes, and those of a menu in it work", function()
	local open, log = ui.state(false), {}
	local function menu(name: string, shortcut: string): Node
		return kit.menu { name, items = { { label = name, shortcut = shortcut, on_click = function() table.insert(log, name) end } } }
	end
	local screen = mount(ui.column { menu("behind", "Del"), kit.dialog { open = open, label = "Edit", menu("inside", "F2") } })
	for _, is_open in { true, false } do
		open(is_open)
		screen:advance(1)
		screen:press("Delete")
		screen:press("F2")
	end
	assert(table.concat(log, " ") == "inside behind", table.concat(log, " "))
end)

test("a menu that is mounted behind an open dialog waits too", function()
	local is_there, count = ui.state(false), 0
	local screen = mount(ui.column {
		kit.dialog { open = true, label = "Edit", "Wait" },
		ui.show(is_there, function()
			return kit.menu { "File", items = { { label = "Save", shortcut = "F2", on_click = function() count += 1 end } } }
		end),
	})
	is_there(true)
	screen:press("F2")
	expect.equal(count, 0)
	screen:press("Escape")
	screen:press("F2")
	expect.equal(count, 1)
end)
