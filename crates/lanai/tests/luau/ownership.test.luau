local check = require("./check")
local shows = check.shows

local function menu(open, control)
	return ui.column { ui.show(open, control), "rest" }
end

test("a handler that closes its menu goes on, with the tasks that it started", function()
	local open, log = ui.state(true), check.log()
	local screen = mount(menu(open, function()
		task.delay(1, log.of("the menu's own"))
		return ui.button { "Go", on_click = function()
			task.delay(1, log.of("before"))
			open(false)
			task.delay(2, log.of("after"))
			task.wait(3)
			log("handler")
		end }
	end))
	screen:click("Go")
	open(true)
	open(false)
	screen:advance(5)
	log.was("before,after,handler")
end)

test("so does one that waits first, or leaves it to a task, or hears from a control", function()
	local function act(open, log)
		open(false)
		task.delay(1, log.of("timer"))
		task.wait(2)
		log("end")
	end
	for _, control in {
		function(go) return ui.button { "Go", on_click = function() task.wait(1) go() end } end,
		function(go) return ui.button { "Go", on_click = function() task.delay(1, go) end } end,
		function(go) return ui.checkbox { "Go", on_change = go } end,
	} do
		local open, log = ui.state(true), check.log()
		local screen = mount(menu(open, function() return control(function() act(open, log) end) end))
		screen:click("Go")
		screen:advance(5)
		log.was("timer,end")
		shows(screen, "rest")
	end
end)

test("a task that has outlived its row still ends with the page around it", function()
	local page, rows, log = ui.state(true), ui.state({ 1 }), check.log()
	local screen = mount(menu(page, function()
		return ui.each(rows, tostring, function()
			return ui.button { "Go", on_click = function()
				rows({})
				task.delay(1, log.of("soon"))
				task.delay(3, log.of("late"))
			end }
		end)
	end))
	screen:click("Go")
	screen:advance(2)
	page(false)
	screen:advance(5)
	log.was("soon")
end)

test("a branch's own task that closes it ends with it", function()
	local open, log = ui.state(true), check.log()
	local screen = mount(menu(open, function()
		task.spawn(function()
			while true do
				task.wait(1)
				log("tick")
				open(false)
			end
		end)
	end))
	screen:advance(5)
	log.was("tick")
end)

test("a detached task outlives any branch", function()
	local open, log = ui.state(true), check.log()
	local screen = mount(menu(open, function()
		ui.effect(function()
			task.detach(function(word)
				task.wait(1)
				task.delay(1, log.of(word))
			end, "detached")
		end)
	end))
	open(false)
	screen:advance(5)
	log.was("detached")
	check.fails("needs a function", task.detach, 5)
end)

test("a handler's timer outlives its branch when the same click removes that in another way, but not the next click", function()
	for _, closes_at_once in { true, false } do
		local log, open = check.log(), ui.state(true)
		local screen = mount(ui.column { on_click = function() open(not closes_at_once) end,
			ui.show(open, function() return ui.button { "Go", on_click = function() task.delay(1, log.of("fired")) end } end),
			ui.button { "Close", on_click = function() open(false) return true end },
		})
		screen:click("Go")
		screen:click("Close")
		screen:advance(2)
		log.was(if closes_at_once then "fired" else "")
	end
end)
