--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local function start(around: any, vertical: boolean?): (Screen, State<number>)
	local size = ui.state(200)
	local screen = mount(ui.column { style = around,
		kit.split { id = "line", label = "Sidebar", value = size, min = 100, max = 300, vertical = vertical,
			ui.column { id = "first", grow = 1, ui.button { "A", focusable = false } },
			ui.column { id = "second", grow = 1, ui.button { "B" } },
		},
	})
	screen:press("Tab")
	return screen, size
end

local function drag(screen: Screen, dx: number)
	local line = expect.box(screen, "line")
	screen:drag("line", { x = line.x + line.w / 2 + dx, y = line.y + line.h / 2 })
end

test("the line follows the pointer within its bounds, right to left and zoomed too", function()
	local screen, size = start()
	drag(screen, 50)
	assert(size() == 250 and expect.box(screen, "first").w == 250 and expect.box(screen, "second").w == 549)
	drag(screen, 400)
	expect.equal(size(), 300)
	screen, size = start({ direction = "rtl", zoom = 2 })
	drag(screen, -60)
	expect.equal(size(), 230)
end)

test("the arrows move it, and Home and End go to its bounds", function()
	local screen, size = start()
	expect.keys(screen, size, { "Right", 216, "Left", 200, "Home", 100, "Left", 100, "End", 300 })
	screen, size = start(nil, true)
	expect.keys(screen, size, { "Down", 216, "Up", 200 })
	expect.equal(expect.box(screen, "first").h, 200)
	screen, size = start({ direction = "rtl" })
	expect.keys(screen, size, { "Left", 216 })
end)

test("Enter folds the first pane away, and brings it back", function()
	local screen, size = start()
	expect.keys(screen, size, { "Enter", 0 })
	assert(not screen:find("A"))
	expect.keys(screen, size, { "Enter", 200 })
end)

test("a small viewport leaves the second pane its least, and forgets nothing", function()
	local screen, size = start()
	screen:resize(251, 300)
	assert(expect.box(screen, "second").w == 100 and size() == 200)
end)

test("a pad moves it only while it has taken hold", function()
	local screen, size = start()
	expect.pad(screen, "South", "Right", "South", "Right")
	expect.equal(size(), 216)
	expect.focus(screen, "B")
end)

test("a screen reader is told of a separator and where it is", function()
	expect.told(start(), "line", { role = "separator", label = "Sidebar", value = 200 })
end)
