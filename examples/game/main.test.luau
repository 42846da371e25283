--!strict
local Game = require("./main")

local function tap(screen: Screen, ...: string)
	for _, code in { ... } do
		screen:key_down(code)
		screen:key_up(code)
		screen:advance(0.25)
	end
end

local function start(): Screen
	return mount(Game, { w = 1280, h = 720 })
end

test("a battle is fought, lost and left by gamepad alone", function()
	local screen = start()
	tap(screen, "PadSouth", "PadWest", "PadNorth", "PadSouth")
	assert(screen:find("0 wraiths") and screen:find("RB"))
	screen:advance(1)
	tap(screen, "PadSouth")
	screen:advance(1)
	tap(screen, "PadSouth")
	assert(screen:find("One wraith"))
	screen:advance(40)
	assert(screen:find("The light is out"))
	tap(screen, "PadSouth")
	assert(assert(screen:find("play")).focused)
end)

test("an ability waits for its cooldown", function()
	local screen = start()
	screen:click("play")
	tap(screen, "KeyW", "KeyW")
	assert(screen:describe("wraith").value == 55 and screen:find("4"))
	screen:advance(4)
	tap(screen, "KeyW")
	assert(screen:describe("wraith").value == 10)
end)

test("a button is rebound by gamepad alone, and one that is taken is exchanged", function()
	local screen = start()
	tap(screen, "PadDown", "PadSouth", "PadRightShoulder", "PadDown", "PadRight", "PadSouth")
	assert(screen:find("Press a key or a button for Strike"))
	tap(screen, "PadWest")
	assert(assert(screen:find("strike gamepad")).text == "X" and assert(screen:find("flame gamepad")).text == "A")
	tap(screen, "PadEast", "PadUp", "PadSouth", "PadWest")
	assert(screen:describe("wraith").value == 88)
end)

test("Escape leaves a key as it was", function()
	local screen = start()
	screen:click("settings")
	screen:click("Controls")
	screen:click("mend keyboard")
	tap(screen, "Escape")
	assert(assert(screen:find("mend keyboard")).text == "R" and not screen:find("Esc or B cancels"))
end)

test("Arabic mirrors the menu", function()
	local screen = start()
	assert(assert(screen:find("play")).x < assert(screen:find("list")).x)
	screen:click("settings")
	screen:click("العربية")
	screen:click("رجوع")
	screen:advance(0.5)
	assert(screen:find("الفانوس الأخير") and assert(screen:find("play")).x > assert(screen:find("list")).x)
end)
