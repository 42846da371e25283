--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local function start(): Screen
	return mount(ui.row { p = 80, gap = 80, align = "start",
		kit.tooltip { text = "Keeps your work", ui.button { "Save" } },
		ui.button { "After" },
	})
end

test("it shows once the pointer has rested, and stays while the pointer is on it", function()
	local screen = start()
	screen:hover("Save")
	assert(not screen:find("Keeps your work"))
	screen:advance(0.6)
	screen:hover("Keeps your work")
	screen:advance(1)
	expect.told(screen, "Keeps your work", { role = "tooltip", label = "Keeps your work" })
	screen:hover("After")
	screen:advance(0.2)
	assert(not screen:find("Keeps your work"))
end)

test("a pointer that passes over or clicks shows nothing", function()
	local screen = start()
	screen:hover("Save")
	screen:hover("After")
	screen:advance(1)
	assert(not screen:find("Keeps your work"))
	screen:click("Save")
	screen:advance(1)
	assert(not screen:find("Keeps your work"))
end)

test("focus shows it at once, and Escape or leaving hides it", function()
	local screen = start()
	local function is_shown(): boolean
		return screen:find("Keeps your work") ~= nil
	end
	expect.keys(screen, is_shown, { "Tab", true, "Tab", false, "Shift+Tab", true, "Escape", false })
	expect.focus(screen, "Save")
end)
