--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local function start(zoom: number?): (Screen, State<number>)
	local copies = ui.state(0)
	return mount(ui.column { p = 20, zoom = zoom,
		kit.context_menu { style = { h = 200, align = "start" },
			items = { { label = "Copy", on_click = function() copies(copies() + 1) end } },
			ui.button { "Target" },
		},
	}), copies
end

test("a right click opens it at the pointer, at any zoom, and another moves it", function()
	for _, zoom in { 1, 2 } do
		local screen = start(zoom)
		for _, x in { 300, 100 } do
			screen:right_click({ x = x, y = 150 })
			screen:advance(1)
			local item = expect.box(screen, "Copy")
			assert(item.x > x and item.x < x + 20 * zoom and item.y > 150 and item.y < 150 + 20 * zoom)
		end
	end
end)

test("a click runs an item and closes it", function()
	local screen, copies = start()
	screen:right_click("Target")
	expect.told(screen, "Copy", { role = "menuitem", label = "Copy" })
	screen:click("Copy")
	assert(copies() == 1 and not screen:find("Copy"))
end)

test("the Menu key and Shift+F10 open it, and focus comes back", function()
	local screen, copies = start()
	local focus = expect.focus_among(screen, { "Copy", "Target" })
	expect.keys(screen, focus, { "Tab", "Target", "ContextMenu", "Copy", "Escape", "Target", "Shift+F10", "Copy", "Enter", "Target" })
	expect.equal(copies(), 1)
end)

test("a pad's top button opens it", function()
	local screen, copies = start()
	screen:press("Tab")
	expect.pad(screen, "North", "South")
	expect.equal(copies(), 1)
end)
