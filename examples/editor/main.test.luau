--!strict
local Editor = require("./main")

local function text(screen: Screen, id: string): string
	return assert(screen:find(id)).text
end

test("a place narrows the table, whose rows can be edited, removed and brought back", function()
	local screen = mount(Editor, { w = 1100, h = 700 })
	assert(text(screen, "count") == "100000 trees" and #screen:texts() < 200)

	screen:click("2")
	screen:press("Right")
	screen:type("Yew")
	screen:press("Enter")
	assert(screen:find("Tree 2") and text(screen, "species") == "Yew")

	screen:click("height")
	screen:press("End")
	assert(string.find(text(screen, "rows"), "2 Yew [%a ]+ 99.0 m") ~= nil)

	screen:click("Yew")
	screen:press("Delete")
	assert(text(screen, "count") == "99999 trees" and not screen:find("Yew"))
	screen:click("Undo")
	assert(screen:find("Yew"))

	screen:click("Ferry Road")
	assert(not string.find(text(screen, "rows"), "Rope Walk") and string.find(text(screen, "rows"), "Ferry Road"))

	local before = assert(screen:find("chart"))
	screen:resize(1300, 800)
	local after = assert(screen:find("chart"))
	assert(after.w == before.w + 200 and after.h == before.h + 100)
end)
