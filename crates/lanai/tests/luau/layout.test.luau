local check = require("./check")
local equal, near, fails = check.equal, check.near, check.fails

local function box(screen, id)
	local found = screen:find(id)
	return `{found.x} {found.y} {found.w} {found.h}`
end

local function cells(props, count)
	for i = 1, count do
		table.insert(props, ui.row { id = `c{i}`, h = 10 })
	end
	return mount(ui.column { ui.grid(props) })
end

test("auto-fill makes as many columns as fit, and auto-fit no more than are used", function()
	local filled = cells({ w = 630, gap = 10, columns = { "repeat(auto-fill, minmax(140, 1fr))" } }, 5)
	equal(box(filled, "c4"), "480 0 150 10")
	equal(box(filled, "c5"), "0 20 150 10")
	local fitted = cells({ w = 630, gap = 10, columns = "repeat(auto-fit, minmax(140px, 1fr))" }, 2)
	equal(box(fitted, "c2"), "320 0 310 10")
end)

test("tracks repeat a number of times, and have limits", function()
	local screen = cells({ w = 300, columns = { "repeat(2, 10 20%)", "minmax(200, 1fr)" } }, 5)
	equal(box(screen, "c4"), "80 0 60 10")
	equal(box(screen, "c5"), "140 0 200 10")
end)

test("a track can be as narrow or as wide as its content", function()
	local function pair(id)
		return ui.row { id = id, wrap = true, ui.row { w = 30, h = 5 }, ui.row { w = 20, h = 5 } }
	end
	local screen = mount(ui.column { ui.grid { columns = { "min-content", "max-content" }, pair("least"), pair("most") } })
	equal(box(screen, "least"), "0 0 30 10")
	equal(box(screen, "most"), "30 0 50 10")
end)

test("a track that CSS would refuse is an error", function()
	for _, track in { "minmax(1fr, 90)", "repeat(auto-fill, 1fr)", "repeat(0, 9)", "repeat(2, repeat(2, 9))", "minmax(9)", "" } do
		fails("bad value for 'columns'", ui.grid, { columns = { track } })
	end
	fails("only once", ui.grid, { columns = { "repeat(auto-fill, 9)", "repeat(auto-fit, 9)" } })
end)

test("a cell can name its lines, and the others go around it", function()
	local screen = mount(ui.grid {
		w = 300, h = 100, columns = { 100, 100, 100 }, rows = { 10, 10 }, align_content = "end",
		ui.row { id = "first" },
		ui.row { id = "placed", col_start = 1, row_start = 1, col_span = 2 },
		ui.row { id = "last", col_start = 2, w = 20, justify_self = "center" },
	})
	equal(box(screen, "placed"), "0 80 200 10")
	equal(box(screen, "first"), "200 80 100 10")
	equal(box(screen, "last"), "140 90 20 10")
end)

test("align_content spreads the lines of a row that wraps", function()
	local screen = mount(ui.row { w = 50, h = 100, wrap = true, align_content = "between",
		ui.row { w = 40, h = 10 }, ui.row { id = "second", w = 40, h = 10 } })
	equal(box(screen, "second"), "0 90 40 10")
end)

test("an overlay sits at a point, along a side, and apart from it", function()
	local function place(props)
		props.id, props.w, props.h = "menu", 40, 20
		return box(mount(ui.column { p = 100, ui.row { w = 100, h = 10, ui.overlay(props) } }), "menu")
	end
	equal(place { at = { x = 300, y = 200 } }, "300 200 40 20")
	equal(place { at = { 300, 595 }, anchor = "center" }, "280 575 40 20")
	equal(place { anchor = "end", offset = 4 }, "160 114 40 20")
	equal(place { side = "left", anchor = "center", offset = 4 }, "56 95 40 20")
	fails("bad value for 'at'", ui.overlay, { at = { x = 1 } })
end)

test("a hidden node takes no room or clicks, and comes back as it was", function()
	local hidden, clicks = ui.state(false), 0
	local screen = mount(ui.column {
		ui.column { hidden = hidden, h = 40, on_click = function() clicks += 1 end, ui.input { id = "name" } },
		ui.row { id = "next", h = 10 },
	})
	screen:click("name")
	screen:type("kept")
	hidden(true)
	equal(screen:find("next").y, 0)
	screen:click({ x = 5, y = 20 })
	hidden(false)
	equal(screen:find("name").text, "kept")
	equal(clicks, 1)
end)

test("a zoomed node is larger, and its handlers get its own units", function()
	local at
	local screen = mount(ui.column { zoom = 2, p = 5, ui.row { id = "box", w = 50, h = 10, on_click = function(x, y) at = `{x} {y}` end } })
	equal(box(screen, "box"), "10 10 100 20")
	screen:click("box")
	equal(at, "25 5")
end)

test("a side's border takes room, whichever comes first in the table", function()
	local screen = mount(ui.column { w = 100, h = 100, border_left = 7, border = 1, border_bottom = 0, ui.row { id = "inner", grow = 1 } })
	equal(box(screen, "inner"), "7 1 92 99")
end)

test("a node turns and scales about its origin", function()
	for origin, x in { ["top left"] = 0, right = -40, [{ x = 10, y = "50%" }] = -10, [{ "25%", 0 }] = -10 } do
		near(mount(ui.row { ui.row { id = "box", w = 40, h = 40, scale = 2, origin = origin } }):find("box").x, x)
	end
	fails("bad value for 'origin'", ui.row, { origin = "left right" })
end)
