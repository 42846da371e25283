--!strict
local App = require("./main")

test("the button counts its clicks", function()
	local screen = mount(App)
	screen:click("Click me")
	screen:click("Click me")
	assert(screen:find("Clicks: 2"))
end)
