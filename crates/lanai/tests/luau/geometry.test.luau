local check = require("./check")
local equal, near, fails, shows = check.equal, check.near, check.fails, check.shows

test("each screen has its own viewport, which wakes its readers only when it changes", function()
	local runs = 0
	local function App()
		return ui.text { function()
			runs += 1
			local viewport = ui.viewport()
			return `{viewport.w} {viewport.h} {viewport.scale} {viewport.safe.top}`
		end }
	end
	local small, large = mount(App, { w = 300, h = 200 }), mount(App)
	small:resize(320, 200)
	large:resize(800, 600)
	shows(small, "320 200 1 0")
	shows(large, "800 600 1 0")
	equal(runs, 3)
	fails("takes a width and a height", small.resize, small, 0 / 0, 1)
end)

test("on_resize hears of the first layout and of each new size, but not of a move", function()
	local log, gap = check.log(), ui.state(0)
	local screen = mount(ui.column { pt = gap, ui.row { h = 10, on_resize = function(w, h) log(`{w} {h}`) end } })
	gap(5)
	screen:resize(800, 100)
	screen:resize(50, 100)
	log.was("800 10,50 10")
end)

test("sizes that follow from each other are all known in the first frame", function()
	local function Nest(depth)
		local inner = ui.state(0)
		return ui.row { id = `n{depth}`, h = "100%", w = "100%", on_resize = function(w) inner(math.max(w - 10, 0)) end,
			ui.row { w = inner, depth < 6 and Nest(depth + 1) } }
	end
	equal(mount(Nest(1)):find("n6").w, 750)
end)

test("a size that feeds itself is an error that names the node, and then all is still", function()
	local width, is_looping = ui.state(10), false
	local screen = mount(ui.row { ui.row { id = "grower", w = width, on_resize = function(w) if is_looping then width(w + 1) end end } })
	is_looping = true
	width(11)
	fails("geometry.test.luau:%d+: on_resize of the row 'grower' is in a loop", screen.texts, screen)
	local reached = width()
	screen:advance(1)
	equal(width(), reached)
end)

test("ui.bounds gives the box in the viewport as it was last laid out", function()
	local top = ui.state(30)
	equal(ui.bounds("box"), nil)
	local screen = mount(ui.scroll { id = "page", pt = top, ui.row { id = "box", ml = 5, w = 20, h = 900 } })
	screen:scroll("page", 10)
	top(70)
	local box = ui.bounds("box")
	equal(`{box.x} {box.y} {box.w} {box.h}`, "5 20 20 900")
	fails("takes a node's id", ui.bounds)
end)

test("on_scroll hears of every way of scrolling, and of nothing else", function()
	local log, height = check.log(), ui.state(500)
	local screen = mount(ui.scroll { id = "page", on_scroll = function(...) log(table.concat({ ... }, " ")) end,
		ui.row { w = 300, h = height }, ui.button { "last", h = 40 } }, { w = 100, h = 100 })
	screen:scroll("page", 30)
	screen:scroll("page", -50)
	screen:scroll("page", -50)
	screen:press("Tab")
	height(200)
	screen:texts()
	log.was("0 30 200 440,0 0 200 440,0 440 200 440,0 140 200 140")
end)

test("ui.scroll_to works each time, on either axis, and on what was just mounted", function()
	local open = ui.state(false)
	local screen = mount(ui.show(open, function()
		return ui.scroll { id = "page", ui.row { id = "a", w = 300, h = 150 }, ui.row { id = "b", h = 500 } }
	end), { w = 100, h = 100 })
	local function at() return `{screen:find("a").x} {screen:find("a").y}` end
	open(true)
	for _ = 1, 2 do
		ui.scroll_to("page", { y = 40 })
		equal(at(), "0 -40")
		screen:scroll("page", 100)
	end
	ui.scroll_to("page", { x = 25 })
	equal(at(), "-25 -140")
	ui.scroll_to("page", { index = 2 })
	equal(at(), "-25 -150")
	ui.scroll_to("page", { x = 0, y = math.huge })
	equal(at(), "0 -550")
	fails("has no field", ui.scroll_to, "page", { top = 1 })
	fails("expected a number", ui.scroll_to, "page", { y = 0 / 0 })
end)

local function Table(props)
	local items = table.create(5000)
	for i = 1, 5000 do items[i] = i end
	return ui.list { id = "list", items = items, key = tostring, style = props,
		row = function(item) return ui.button { item(), w = 500, h = 30 } end }
end

test("ui.scroll_to takes a list to a row or an offset", function()
	local offset
	local screen = mount(Table { on_scroll = function(_, y) offset = y end }, { w = 200, h = 300 })
	for _ = 1, 2 do
		ui.scroll_to("list", { index = 3001 })
		near(screen:find("3001").y - screen:find("list").y, screen:find("3002").y - 30, 0.1)
		near(offset, 90000, 0.1)
		ui.scroll_to("list", { y = 600 })
		screen:texts()
		near(offset, 600, 0.1)
		assert(screen:find("21"))
	end
end)

test("a list's header stays above its rows, and goes sideways with them", function()
	local items = table.create(5000)
	for i = 1, 5000 do items[i] = i end
	local screen = mount(ui.list { id = "list", items = items, key = tostring,
		header = ui.button { "Name", id = "header", w = 500, h = 40 },
		row = function(item) return ui.button { id = `r{item()}`, w = 500, h = 30 } end }, { w = 200, h = 300 })
	near(screen:find("r1").y, 40)
	ui.scroll_to("list", { index = 2000, x = 120 })
	local header, row = screen:find("header"), screen:find("r2000")
	equal(`{header.x} {header.y} {row.x} {math.round(row.y)}`, "-120 0 -120 40")
	screen:click("r2001")
	screen:press("ArrowUp")
	screen:press("ArrowUp")
	assert(screen:find("r1999").focused)
	near(screen:find("r1999").y, 40)
	screen:press("Home")
	assert(screen:find("r1").focused)
	near(screen:find("r1").y, 40)
end)

test("ui.caret is where an input's caret is, zoomed too", function()
	local function caret_at(zoom: number): any
		local screen = mount(ui.column { p = 10, zoom = zoom, ui.input { id = "field", autofocus = true }, ui.row { id = "box" } })
		local before: any = ui.caret("field")
		screen:type("Words")
		local after: any = ui.caret("field")
		assert(after.x > before.x + 20 and after.y == before.y and not ui.caret("box") and not ui.caret("absent"))
		return after
	end
	local plain, zoomed = caret_at(1), caret_at(2)
	assert(math.abs(zoomed.x - 2 * plain.x) < 0.1 and math.abs(zoomed.h - 2 * plain.h) < 0.1)
end)

test("a child that is scrolled to is clear of the border and of a sticky header, but not of a sticky column beside it", function()
	for wanted, first in { [5] = {}, [45] = { sticky = true } } do
		local screen = mount(ui.scroll { id = "scroll", border = 5, ui.row { h = 40, style = first },
			ui.row { h = 500 }, ui.row { id = "third", h = 2000 },
		})
		ui.scroll_to("scroll", { index = 3 })
		near(screen:find("third").y, wanted)
	end
	local screen = mount(ui.scroll { ui.row { align = "start",
		ui.row { w = 100, h = 500, sticky = true }, ui.column { h = 3000, pt = 300, ui.button { "a", id = "a" } },
	} })
	screen:scroll({ x = 500, y = 100 }, 200)
	ui.focus("a")
	near(screen:find("a").y, 100)
end)

test("the error for a loop of on_resize names the node whose handler keeps it going", function()
	local width = ui.state(1)
	fails("'grower'", mount, ui.column { align = "start",
		ui.column { id = "around", on_resize = function() end,
			ui.row { id = "grower", h = 1, w = width, on_resize = function(now) width(now + 1) end },
		},
	})
end)
