local Dashboard = require("./dashboard")

test("the chart moves to the chosen period", function()
	local screen = mount(Dashboard)
	local before = screen:find("bar 1").h
	screen:click("period")
	screen:click("Week")
	screen:advance(2)
	assert(screen:find("bar 1").h > 1.8 * before and screen:find("698k"))
end)

test("the filter narrows the requests", function()
	local screen = mount(Dashboard)
	assert(screen:find("/health"))
	screen:click("filter")
	screen:type("cart")
	assert(screen:find("/api/cart") and not screen:find("/health"))
end)
