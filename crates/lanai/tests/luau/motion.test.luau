local check = require("./check")
local equal, fails, near, shows = check.equal, check.fails, check.near, check.shows

local SECOND = { duration = 1, easing = "linear" }

test("a transition eases each later change, from where it is, and not the first value", function()
	local x = ui.state(100)
	local screen = mount(ui.row { ui.row { id = "box", w = 10, h = 10, translate_x = x, transition = SECOND } })
	near(screen:find("box").x, 100)
	x(200)
	near(screen:find("box").x, 100)
	screen:advance(0.5)
	near(screen:find("box").x, 150)
	x(50)
	screen:advance(0.5)
	near(screen:find("box").x, 100)
	screen:advance(0.5)
	near(screen:find("box").x, 50)
end)

test("a transition eases hovered props, and leaves layout instant", function()
	local screen = mount(ui.row { ui.row { id = "box", w = 50, h = 50, hovered = { translate_x = 10, w = 80 }, transition = SECOND } })
	screen:hover("box")
	screen:advance(0.5)
	near(screen:find("box").x, 5)
	near(screen:find("box").w, 80)
end)

test("a node comes from its enter props, over a fifth of a second by default", function()
	local screen = mount(ui.column {
		ui.row { id = "slow", h = 10, translate_x = function() return 20 end, enter = { translate_x = 120 }, transition = SECOND },
		ui.row { id = "usual", h = 10, enter = { translate_x = 100 } },
	})
	near(screen:find("usual").x, 100)
	screen:advance(0.2)
	near(screen:find("slow").x, 100)
	near(screen:find("usual").x, 0)
end)

test("a leaving node keeps its place and look, and runs no script, until its transition ends", function()
	local open, label, log = ui.state(true), ui.state("Saved"), check.log()
	local screen = mount(ui.column {
		ui.show(open, function()
			ui.cleanup(log.of("cleanup"))
			return {
				ui.button { label, id = "toast", h = 40, exit = { translate_x = 100 }, transition = SECOND, on_click = log.of("click") },
				ui.text { "sibling" },
			}
		end),
		ui.text { "below" },
	})
	screen:press("Tab")
	open(false)
	label("Changed")
	screen:advance(0.5)
	screen:press("Enter")
	screen:click({ x = 60, y = 20 })
	shows(screen, "Saved,below")
	near(screen:find("toast").x, 50)
	near(screen:find("below").y, 40)
	assert(not screen:find("toast").focused)
	screen:advance(0.5)
	shows(screen, "below")
	near(screen:find("below").y, 0)
	log.was("cleanup")
end)

test("a row can come back while it is leaving, and goes at once with the box around it", function()
	local page, items = ui.state(true), ui.state({ "a", "b" })
	local screen = mount(ui.row { ui.show(page, function()
		return ui.row { ui.each(items, tostring, function(item) return ui.text { item, exit = { opacity = 0 } } end) }
	end) })
	items({ "b" })
	items({ "a", "b" })
	shows(screen, "a,a,b")
	screen:advance(0.3)
	shows(screen, "a,b")
	items({})
	page(false)
	shows(screen, "")
end)

test("a dialog that is leaving no longer blocks what is behind it", function()
	local open, log = ui.state(true), check.log()
	local screen = mount(ui.column {
		ui.button { "Behind", on_click = log.of("click") },
		ui.show(open, function() return ui.overlay { modal = true, "Dialog", exit = { opacity = 0 } } end),
	})
	open(false)
	screen:click("Behind")
	log.was("click")
	shows(screen, "Behind,Dialog")
end)

test("a node with animate_moves glides to where layout puts it", function()
	local items = ui.state({ "a", "b" })
	local screen = mount(ui.column { ui.each(items, tostring, function(item)
		return ui.row { id = item(), h = 100, animate_moves = true, transition = SECOND }
	end) })
	near(screen:find("b").y, 100)
	items({ "b", "a" })
	near(screen:find("b").y, 100)
	screen:advance(0.25)
	near(screen:find("b").y, 75)
	near(screen:find("a").y, 25)
	screen:advance(1)
	near(screen:find("b").y, 0)
end)

test("a wrong transition is explained", function()
	fails("bad value for 'transition'", ui.row, { transition = -1 })
	fails("did you mean 'duration'", ui.row, { transition = { duratoin = 1 } })
	fails("'exit' cannot be in a table that a live prop gives", mount, ui.row { style = function() return { exit = {} } end })
	equal(mount(ui.row { id = "box", enter = { translate_x = 9 }, transition = 0 }):find("box").x, 0)
end)

test("a node that is leaving gives way to one with the same id or text, and to the next root", function()
	local log, is_first = check.log(), ui.state(true)
	local function page(name, height)
		return function()
			return ui.column { transition = SECOND, exit = { opacity = 0 }, on_key_down = log.of(name),
				ui.button { "Next", id = "next", h = height, on_click = log.of(`click {name}`) },
			}
		end
	end
	local screen = mount(ui.show(is_first, page("old", 30), page("new", 40)))
	is_first(false)
	screen:press("w")
	equal(ui.bounds("next").h, 40)
	ui.focus("next")
	screen:press("Enter")
	assert(screen:find("Next").focused)
	log.was("new,new,click new")
end)

test("a leaving node keeps its hovered look, and its scroll takes no keys", function()
	local is_there = ui.state(true)
	local screen = mount(ui.column { ui.show(is_there, function()
		return ui.scroll { id = "scroll", h = 30, hovered = { h = 60 }, transition = SECOND, exit = { opacity = 0 },
			on_click = function() is_there(false) end,
			ui.text { "a", h = 500 },
		}
	end) })
	screen:click("scroll")
	screen:press("End")
	equal(`{screen:find("scroll").h} {screen:find("a").y}`, "60 0")
end)

test("a zoomed node glides from where it was", function()
	local height = ui.state(100)
	local screen = mount(ui.column { ui.row { h = height }, ui.text { "a", zoom = 2, transition = SECOND, animate_moves = true } })
	height(0)
	near(screen:find("a").y, 100)
end)
