--!strict
local Gallery = require("./gallery")

test("a menu leads to a dialog and a toast, in every look", function()
	local screen = mount(Gallery, { w = 1000, h = 760 })
	for _, look in { "Dark", "Right to left", "Large" } do
		for _, target in { look, "Trip", "Delete…", "Delete it", "Undo" } do
			screen:click(target)
			screen:advance(0.5)
		end
		assert(screen:find("Trip restored") and not screen:find("Delete this trip?"))
		screen:click("Trip restored")
		screen:advance(0.5)
	end
end)
