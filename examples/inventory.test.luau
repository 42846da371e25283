local Inventory = require("./inventory")

local function power(screen)
	screen:advance(3)
	return screen:texts()[2]
end

test("an item that is dragged to its slot is worn", function()
	local screen = mount(Inventory)
	screen:drag("Bag 2", "Weapon")
	assert(power(screen) == "Power 41")
	screen:drag("Bag 1", "Weapon")
	assert(power(screen) == "Power 22")
	screen:hover("Bag 1")
	assert(screen:find("Ember blade"))
end)

test("a slot refuses another kind, in either direction", function()
	local screen = mount(Inventory)
	screen:drag("Bag 1", "Shield")
	assert(power(screen) == "Power 10")
	screen:drag("Bag 3", "Shield")
	screen:drag("Shield", "Bag 4")
	assert(power(screen) == "Power 19")
end)

test("arrows and Enter do as much as the pointer", function()
	local screen = mount(Inventory)
	for _, key in { "ArrowDown", "ArrowRight", "Enter", "ArrowLeft", "Enter" } do
		screen:press(key)
	end
	assert(power(screen) == "Power 22")
end)
