--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local function start(first: string?, direction: any): (Screen, State<string?>)
	local size = ui.state(first)
	return mount(ui.column { direction = direction, align = "start",
		kit.radio_group { id = "sizes", label = "Size", value = size, options = { "S", "M", "L" } },
		ui.button { "After" },
	}), size
end

test("the group is one Tab stop, at the checked radio", function()
	local screen = start("M")
	expect.keys(screen, expect.focus_among(screen, { "S", "M", "L", "After" }), { "Tab", "M", "Tab", "After", "Shift+Tab", "M" })
end)

test("with none checked, Tab goes to the first and Space checks it", function()
	local screen, size = start(nil)
	screen:press("Tab")
	expect.equal(size(), nil)
	expect.keys(screen, size, { "Space", "S" })
end)

test("the arrows move and check, and wrap", function()
	local screen, size = start("S")
	expect.keys(screen, size, { "Tab", "S", "Down", "M", "Right", "L", "Down", "S", "Up", "L", "Left", "M" })
	expect.focus(screen, "M")
end)

test("right to left, the left arrow is onwards", function()
	local screen, size = start("S", "rtl")
	expect.keys(screen, size, { "Tab", "S", "Left", "M", "Right", "S" })
end)

test("a pad moves without checking, and can leave", function()
	local screen, size = start("S")
	screen:click("S")
	expect.pad(screen, "Down")
	expect.equal(size(), "S")
	expect.pad(screen, "South", "Down", "Down")
	expect.equal(size(), "M")
	expect.focus(screen, "After")
end)

test("a screen reader is told of the group and which radio is checked", function()
	local screen = start("S")
	screen:click("L")
	expect.told(screen, "sizes", { role = "radiogroup", label = "Size" })
	expect.told(screen, "L", { role = "radio", label = "L", checked = true })
	expect.told(screen, "S", { checked = false })
end)
