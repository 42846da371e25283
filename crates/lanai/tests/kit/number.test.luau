--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local function start(first: number, step: number?): (Screen, State<number>)
	local value = ui.state(first)
	local screen = mount(ui.column {
		kit.number { id = "n", label = "Count", value = value, min = -50, max = 50, step = step },
		ui.button { "After" },
	})
	screen:press("Tab")
	return screen, value
end

local function retype(screen: Screen, text: string)
	screen:press("Ctrl+A")
	screen:type(text)
end

test("the arrows step, the page keys step by ten, and Home and End go to the bounds", function()
	local screen, value = start(0)
	expect.keys(screen, value, { "Up", 1, "PageUp", 11, "Down", 10, "PageDown", 0, "End", 50, "Up", 50, "Home", -50, "Down", -50 })
end)

test("steps of a fraction leave no error", function()
	local screen, value = start(0, 0.1)
	expect.keys(screen, value, { "Up", 0.1, "Up", 0.2, "Up", 0.3 })
	expect.equal(expect.box(screen, "n").text, "0.3")
end)

test("what is typed counts on Enter or on leaving, within the bounds", function()
	local screen, value = start(1)
	retype(screen, "2.5")
	expect.equal(value(), 1)
	expect.keys(screen, value, { "Enter", 2.5 })
	retype(screen, "999")
	expect.keys(screen, value, { "Tab", 50 })
	expect.focus(screen, "After")
end)

test("Escape, or text that is no number, puts the value back", function()
	local screen, value = start(7)
	for text, key in { ["8"] = "Escape", seven = "Enter", nan = "Enter" } :: { [string]: any } do
		retype(screen, text)
		expect.keys(screen, value, { key, 7 })
		expect.equal(expect.box(screen, "n").text, "7")
	end
end)

test("a shortcut finds the number that has been typed, and the input's own keys leave it a draft", function()
	local screen, value = start(7)
	local saved = {}
	for _, key in { "Mod+S", "F5", "Mod+Space" } do
		ui.shortcut(key, function() table.insert(saved, value()) end)
	end
	retype(screen, "8")
	expect.keys(screen, value, { "Mod+A", 7, "Shift", 7, "Mod+S", 8 })
	retype(screen, "9")
	screen:press("F5")
	retype(screen, "10")
	expect.keys(screen, value, { "Ctrl+Alt+@", 9, "Mod+Space", 10 })
	expect.equal(table.concat(saved, " "), "8 9 10")
end)

test("its buttons step it", function()
	local screen, value = start(0)
	local input = expect.box(screen, "n")
	screen:click({ x = input.x + input.w + 42, y = input.y + 12 })
	expect.equal(value(), 1)
	screen:click({ x = input.x + input.w + 16, y = input.y + 12 })
	expect.equal(value(), 0)
	expect.focus(screen, "n")
end)

test("a pad steps sideways, and leaves downwards", function()
	local screen, value = start(0)
	expect.pad(screen, "Right", "Right", "Left", "Down")
	expect.equal(value(), 1)
	expect.focus(screen, "After")
end)

test("a screen reader is told of a spin button and its number", function()
	local screen = start(7)
	expect.told(screen, "n", { role = "spinbutton", label = "Count" })
	expect.equal(tonumber(screen:describe("n").value :: any), 7)
end)

test("it reads a decimal comma, groups and Arabic digits, and Enter on other text submits nothing", function()
	local cases: { [string]: number | false } =
		{ ["1,5"] = 1.5, ["0,125"] = 0.125, ["1,234.5"] = 1234.5, ["١٢٫٥"] = 12.5, ["1,234,567"] = 1234567,
		["1,234"] = false, ["1,234,5"] = false, ["ٹ"] = false, inf = false, ["0x10"] = false }
	for typed, wanted in cases do
		local value, has_submitted = ui.state(7), false
		local screen = mount(ui.row { on_submit = function() has_submitted = true end,
			kit.number { id = "n", label = "Sum", value = value, max = math.huge },
		})
		screen:click("n")
		retype(screen, typed)
		screen:press("Enter")
		expect.equal(`{typed} {value()} {has_submitted}`, `{typed} {wanted or 7} {wanted ~= false}`)
	end
end)
