local check = require("./check")
local equal, near = check.equal, check.near

local function focused(screen)
	for _, text in screen:texts() do
		if screen:find(text).focused then
			return text
		end
	end
	return nil
end

local function walk(screen, keys)
	local stops = {}
	for key in string.gmatch(keys, "%S+") do
		screen:press(key)
		table.insert(stops, focused(screen) or "-")
	end
	return table.concat(stops, " ")
end

test("a click bubbles with local positions until a handler returns true", function()
	local log = check.log()
	local function note(result) return function(x, y) log(`{x} {y}`) return result end end
	local screen = mount(ui.row { on_click = log.of("root"),
		ui.row { m = 5, p = 10, align = "start", on_click = note(true), ui.row { id = "inner", w = 20, h = 40, on_click = note() } },
	})
	screen:click("inner")
	log.was("10 20,20 30")
end)

test("the pointer follows transforms, and stops at clips and pointer = false", function()
	local log = check.log()
	local function box(name, style) return ui.row { position = "absolute", w = 100, h = 20, on_click = log.of(name), style = style } end
	local screen = mount(ui.row {
		box("turned", { left = 0, top = 100, rotate = 90 }),
		ui.row { position = "absolute", left = 200, w = 50, h = 20, clip = true, box("clipped") },
		box("under", { left = 400 }), box("ghost", { left = 400, pointer = false }),
	})
	for _, point in { { 50, 150 }, { 5, 110 }, { 240, 10 }, { 270, 10 }, { 410, 10 } } do
		screen:click({ x = point[1], y = point[2] })
	end
	log.was("turned,clipped,under")
end)

test("hover enters and leaves, and applies its props", function()
	local log = check.log()
	local screen = mount(ui.row { ui.text { "a", w = 50, hovered = { w = 80 }, on_hover = function(inside) log(inside) end }, "b" })
	screen:hover("a")
	equal(screen:find("a").w, 80)
	screen:hover("b")
	equal(screen:find("a").w, 50)
	log.was("true,false")
end)

test("a double click is two clicks and then itself", function()
	local log = check.log()
	local screen = mount(ui.text { "a", on_click = log.of("one"), on_double_click = log.of("two") })
	screen:click("a")
	screen:double_click("a")
	log.was("one,one,one,two")
end)

test("a drag keeps the pointer outside its node, and is no click", function()
	local log, moved = check.log(), 0
	local screen = mount(ui.row {
		ui.row { id = "grip", w = 20, h = 20, on_click = log.of("click"), on_drag = function(_, _, dx, _, phase) moved += dx log(phase) end },
	})
	screen:drag("grip", { x = 300, y = 200 })
	log.was("start,move,move,end")
	near(moved, 290)
end)

test("a payload goes to the node that it is dropped on", function()
	local log = check.log()
	local screen = mount(ui.row { gap = 50,
		ui.text { "from", drag = { name = "gem" } }, ui.row { "to", on_drop = function(item) log(item.name) end }, "nowhere",
	})
	screen:drag("from", "nowhere")
	screen:drag("nowhere", "to")
	screen:drag("from", "to")
	log.was("gem")
end)

test("the wheel moves the nearest scroll that can move, unless a handler takes it", function()
	local takes = false
	local screen = mount(ui.scroll { on_wheel = function() return takes end,
		ui.scroll { id = "inner", h = 100, ui.row { id = "content", h = 130 } }, ui.row { h = 1000 },
	}, { w = 200, h = 200 })
	screen:scroll("inner", 50)
	equal(screen:find("content").y, -30)
	screen:scroll("inner", 20)
	equal(screen:find("inner").y, -20)
	takes = true
	screen:scroll("inner", 20)
	equal(screen:find("inner").y, -20)
end)

test("a scroll's bar can be dragged", function()
	local screen = mount(ui.scroll { ui.row { id = "content", h = 800 } }, { w = 200, h = 200 })
	screen:drag({ x = 196, y = 20 }, { x = 100, y = 500 })
	equal(screen:find("content").y, -600)
end)

test("keys bubble from focus, but not those that an input uses", function()
	local log = check.log()
	local screen = mount(ui.column { on_key = function(key) log(key) end, ui.input { id = "field" } })
	screen:press("a")
	screen:click("field")
	screen:type("b")
	screen:press("Ctrl+Shift+s")
	log.was("a,Ctrl+Shift+S")
end)

test("Tab goes round, past what is disabled", function()
	local screen = mount(ui.column { ui.button { "a" }, ui.row { disabled = true, ui.button { "b" } }, ui.checkbox { "c" } })
	equal(walk(screen, "Tab Tab Tab Shift+Tab Shift+Tab"), "a c a c a")
end)

test("arrows move focus by direction, and scroll it into view", function()
	local cells = {}
	for i = 1, 30 do
		cells[i] = ui.button { i, h = 40 }
	end
	local screen = mount(ui.scroll { ui.grid { columns = { "1fr", "1fr", "1fr" }, cells } }, { w = 300, h = 100 })
	equal(walk(screen, "ArrowDown ArrowRight ArrowDown ArrowDown ArrowDown ArrowLeft ArrowLeft ArrowUp"), "1 2 5 8 11 10 10 7")
	assert(screen:find("7").y >= 0 and screen:find("7").y < 100)
end)

test("ui.focus takes the first node with the id, and handlers hear of it", function()
	local log = check.log()
	local screen = mount(ui.column {
		ui.button { "a", autofocus = true, on_blur = log.of("blur") },
		ui.button { "b", id = "twin", on_focus = log.of("focus") }, ui.button { "c", id = "twin" },
	})
	ui.focus("twin")
	equal(focused(screen), "b")
	log.was("blur,focus")
end)

test("a modal overlay traps focus and the pointer, and gives focus back", function()
	local open, log = ui.state(false), check.log()
	local screen = mount(ui.column { align = "start",
		ui.button { "open", on_click = function() open(true) end }, ui.button { "behind", on_click = log.of("behind") },
		ui.show(open, function()
			return ui.overlay { modal = true, on_dismiss = log.of("dismiss"),
				ui.button { "yes" }, ui.button { "no", on_click = function() open(false) end },
			}
		end),
	})
	equal(walk(screen, "Tab Enter Tab Tab ArrowUp Escape"), "open yes no yes yes yes")
	screen:click("behind")
	log.was("dismiss,dismiss")
	equal(walk(screen, "Tab Space"), "no open")
end)

test("an overlay escapes clips, and flips to stay in the viewport", function()
	local screen = mount(ui.column { justify = "end",
		ui.row { id = "anchor", h = 20, clip = true, ui.overlay { id = "menu", side = "bottom", w = 50, h = 80 } },
	}, { w = 200, h = 200 })
	equal(screen:find("menu").y, 100)
end)

test("Tab goes on from a control that was removed or disabled while it had focus", function()
	for _, is_removed in { true, false } do
		for key, wanted in { Tab = "d", ["shift+tab"] = "b" } do
			local gone = ui.state(false)
			local screen = mount(ui.column {
				ui.button { "a" }, ui.button { "b" },
				ui.show(function() return not (is_removed and gone()) end, function()
					return ui.button { "c", disabled = gone, on_click = function() gone(true) end }
				end),
				ui.button { "d" }, ui.button { "e" },
			})
			screen:click("c")
			screen:press(key)
			assert(screen:find(wanted).focused, key)
		end
	end
end)
