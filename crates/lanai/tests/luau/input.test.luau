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

local function buttons(count, props)
	local all = {}
	for i = 1, count do
		all[i] = ui.button { i, h = 40, style = props }
	end
	return all
end

test("Tab goes on from where a dialog's opener was, when that is removed or disabled meanwhile", function()
	for _, how in { "removed at the close", "removed at the opening", "disabled" } do
		local open, gone = ui.state(false), ui.state(false)
		local screen = mount(ui.column { align = "start",
			ui.button { "a" }, ui.button { "b" },
			ui.show(function() return how == "disabled" or not gone() end, function()
				return ui.button { "c", disabled = gone, on_click = function() open(true) gone(how == "removed at the opening") end }
			end),
			ui.button { "d" }, buttons(12),
			ui.show(open, function()
				return ui.overlay { modal = true, ui.button { "yes", on_click = function() open(false) gone(true) end } }
			end),
		})
		equal(`{how}: {walk(screen, "Tab Tab Tab Enter Enter Tab")}`, `{how}: a b c yes - d`)
	end
end)

test("Tab closes a menu and goes on from its opener, but goes round in any other popup", function()
	for role, wanted in { menu = "open one next", listbox = "open one next", group = "open one two" } do
		local open = ui.state(false)
		local screen = mount(ui.column {
			ui.button { "open", on_click = function() open(true) end, ui.show(open, function()
				return ui.overlay { role = role, on_dismiss = function() open(false) end,
					ui.button { "one", autofocus = true }, ui.button { "two" } }
			end) },
			ui.button { "next" },
		})
		screen:press("Tab")
		equal("open " .. walk(screen, "Enter Tab"), wanted)
	end
end)

test("a menu closes when its anchor is scrolled out of view, and the scroll stays", function()
	local screen = mount(ui.scroll { id = "page", ui.select { id = "pick", w = 90, options = { "red", "green" } }, ui.row { h = 3000 } })
	screen:click("pick")
	screen:scroll({ x = 500, y = 400 }, 10)
	assert(screen:find("green"))
	screen:scroll({ x = 500, y = 400 }, 490)
	assert(not screen:find("green") and screen:find("pick").focused)
	equal(screen:find("pick").y, -500)
end)

test("Escape cancels a drag, and nothing else", function()
	local log = check.log()
	local screen = mount(ui.row { gap = 50, on_key = log.of("key"), on_click = log.of("click"),
		ui.text { "from", drag = 1, on_drag = function(_, _, _, _, phase) log(phase) end, on_release = log.of("release") },
		ui.text { "to", on_drop = log.of("drop") },
	})
	screen:pointer_down("from")
	screen:hover("to")
	screen:press("Escape")
	log.was("start,move,end")
	screen:hover("from")
	screen:hover("to")
	screen:pointer_up()
	log.was("release")
end)

test("the older keys cut, copy and paste", function()
	local screen = mount(ui.input { id = "field", value = "ab", autofocus = true })
	for key in string.gmatch("Ctrl+A Ctrl+Insert End Shift+Insert", "%S+") do
		screen:press(key)
	end
	equal(screen:find("field").text, "abab")
	screen:press("Shift+ArrowLeft")
	screen:press("Shift+Delete")
	equal(`{screen:find("field").text} {screen:clipboard()}`, "aba b")
end)

test("Cmd with an arrow or Backspace reaches to the end of the text or the line", function()
	local screen = mount(ui.input { id = "field", multiline = true, value = "one two\nthree four", autofocus = true })
	screen:press("Meta+ArrowDown")
	screen:press("Meta+Backspace")
	screen:press("Meta+ArrowUp")
	screen:type(">")
	equal(screen:find("field").text, ">one two\n")
end)

test("focus follows the keys that scroll it out of view", function()
	local screen = mount(ui.scroll { buttons(50) }, { w = 100, h = 200 })
	equal(walk(screen, "Tab Tab End ArrowUp Home ArrowDown PageDown"), "1 2 50 49 1 2 6")
end)

test("a release goes to the node that had the press, which keeps the moves meanwhile", function()
	local log = check.log()
	local function box(id)
		return ui.row { id = id, w = 100, h = 20,
			on_press = function(x, _, button) log(`{id} down {x} {button}`) end,
			on_release = function(x, _, button) log(`{id} up {x} {button}`) end,
			on_move = function(x) log(`{id} {x}`) end }
	end
	local screen = mount(ui.row { box("a"), box("b") })
	screen:pointer_down("a")
	screen:hover("b")
	screen:pointer_up()
	log.was("a 50,a down 50 primary,a 150,a up 150 primary")
	screen:right_click("b")
	log.was("b 50,b down 50 secondary,b up 50 secondary")
end)

test("only the primary button works a control", function()
	local value, log = ui.state(0), check.log()
	local screen = mount(ui.column { ui.slider { id = "slider", value = value, on_press = log.of("press") } })
	screen:right_click("slider")
	equal(value(), 0)
	screen:click("slider")
	near(value(), 0.5)
	log.was("press,press")
end)

test("a right click or a menu key asks for a context menu, in place of one that is open", function()
	local at = ui.state(nil)
	local screen = mount(ui.column { align = "start", on_context_menu = function(x, y) at(`{x} {y}`) end,
		ui.button { "a", w = 100, h = 40 },
		ui.show(at, function() return ui.overlay { side = "center", on_dismiss = function() at(nil) end, at } end),
	})
	screen:right_click({ x = 5, y = 300 })
	screen:right_click({ x = 7, y = 300 })
	assert(screen:find("7 300"))
	for _, key in { "ContextMenu", "Shift+F10", "PadNorth" } do
		at(nil)
		screen:click("a")
		screen[if key == "PadNorth" then "key_down" else "press"](screen, key)
		equal(at(), "50 20")
	end
end)

test("a physical key's repeats and release go where its press went", function()
	local log = check.log()
	local function listening(name, props)
		props.on_key_down = function(code, is_repeat) log(`{name} {code} {is_repeat}`) end
		props.on_key_up = function(code) log(`{name} up {code}`) end
		return props
	end
	local screen = mount(ui.column(listening("root", { ui.button(listening("a", { "a" })), ui.button { "b" } })))
	screen:key_down("PadLeftShoulder")
	log.was("root PadLeftShoulder false")
	screen:click("a")
	screen:key_down("KeyW")
	screen:click("b")
	screen:key_down("KeyW")
	screen:key_up("KeyW")
	screen:key_up("KeyW")
	log.was("a KeyW false,root KeyW false,a KeyW true,root KeyW true,a up KeyW,root up KeyW")
	check.fails("not a key's code", screen.key_down, screen, "w")
end)

test("a physical key that is stopped types nothing", function()
	local screen = mount(ui.input { id = "field", autofocus = true, on_key_down = function(code) return code == "KeyB" end })
	screen:type("abc")
	screen:key_down("ShiftRight")
	screen:key_down("Digit1")
	equal(screen:find("field").text, "ac!")
end)

test("the modifiers and the device are live", function()
	local screen = mount(ui.column { ui.text { function() return `{ui.modifiers().ctrl} {ui.modifiers().alt}` end }, ui.text { ui.device } })
	check.shows(screen, "false false,pointer")
	screen:key_down("ControlLeft")
	check.shows(screen, "true false,pointer")
	screen:press("Alt+x")
	check.shows(screen, "true false,keyboard")
	screen:key_up("ControlLeft")
	screen:key_down("PadWest")
	check.shows(screen, "false false,gamepad")
	screen:hover({ x = 1, y = 1 })
	check.shows(screen, "false false,pointer")
	check.fails("cannot be written", ui.device, "touch")
end)

test("the newest shortcut for a key is called while its owner is mounted, unless an input has a use for the key", function()
	local log, open = check.log(), ui.state(true)
	local screen = mount(function()
		ui.shortcut("Mod+k", log.of("outer"))
		ui.shortcut("j", log.of("plain"))
		return ui.column { ui.input { id = "field" }, ui.show(open, function()
			ui.shortcut("Mod+K", log.of("inner"))
			return "open"
		end) }
	end)
	local other = mount(ui.row {})
	other:press("Mod+K")
	screen:press("j")
	screen:click("field")
	screen:press("j")
	screen:press("Mod+K")
	open(false)
	screen:press("Mod+K")
	log.was("plain,inner,outer")
	equal(screen:find("field").text, "j")
	check.fails('expected a key such as "Mod%+K"', ui.shortcut, "Hyper+K", print)
	check.fails('expected a key such as "Mod%+K"', ui.shortcut, "Ctrl-K", print)
	check.fails("must be a function", ui.shortcut, "K")
end)

test("a shortcut with a node's id gives way while that node is hidden, disabled, gone or behind a modal overlay", function()
	local log, fate = check.log(), ui.state("")
	local function is(name) return function() return fate() == name end end
	local screen = mount(function()
		ui.shortcut("F2", log.of("free"))
		ui.shortcut("F2", log.of("tied"), "tool")
		return ui.column {
			ui.show(is("gone"), function() return "" end, function()
				return ui.row { hidden = is("hidden"), disabled = is("disabled"), ui.row { id = "tool" } }
			end),
			ui.show(is("behind"), function() return ui.overlay { modal = true, "Wait" } end),
		}
	end)
	for _, name in { "hidden", "disabled", "gone", "behind" } do
		for _, now in { name, "" } do
			fate(now)
			screen:press("F2")
		end
		log.was("free,tied")
	end
	check.fails("must be a node's id", ui.shortcut, "K", print, 1)
end)

test("focusable makes and unmakes a stop", function()
	local is_stop = ui.state(false)
	local screen = mount(ui.column { ui.text { "a", focusable = true }, ui.button { "b", focusable = false }, ui.row { "c", focusable = is_stop }, ui.button { "d" } })
	equal(walk(screen, "Tab Tab ArrowUp"), "a d a")
	is_stop(true)
	equal(walk(screen, "Tab"), "c")
	screen:click("b")
	equal(focused(screen), "b")
end)

test("nav overrides the way that focus goes, unless its node cannot take it", function()
	local screen = mount(ui.column {
		ui.button { "a", id = "a", autofocus = true, nav = { up = "c", down = "off" } }, ui.button { "b" },
		ui.button { "c", id = "c", nav = { right = "a" } }, ui.button { "off", id = "off", disabled = true },
	})
	equal(walk(screen, "ArrowUp ArrowRight ArrowDown"), "c a b")
	check.fails("nav has no field", ui.row, { nav = { top = "a" } })
end)

test("a pad clicks, goes back, and repeats a direction that is held", function()
	local log = check.log()
	local screen = mount(ui.scroll { buttons(30), on_click = log.of("click"), on_key = function(key) if key == "Escape" then log(key) end end, focusable = false })
	screen:key_down("PadDown")
	screen:advance(0.39)
	equal(focused(screen), "1")
	screen:advance(0.26)
	equal(focused(screen), "4")
	screen:key_up("PadDown")
	screen:advance(5)
	equal(focused(screen), "4")
	screen:key_down("PadSouth")
	screen:key_down("PadEast")
	log.was("click,Escape")
end)

test("copying takes a click or a key, and does not outlast it", function()
	local log = check.log()
	local screen = mount(ui.text { "a", on_hover = function() log(ui.copy("hover")) end, on_click = function()
		log(ui.copy("click"))
		task.wait(1)
		log(ui.copy("later"))
	end })
	screen:click("a")
	screen:advance(2)
	log.was("false,true,false")
	equal(screen:clipboard(), "click")
end)

test("a script's own controls are described as it says", function()
	local screen = mount(ui.column {
		ui.row { role = "treeitem", level = 2, selected = true, expanded = false, description = "A folder", "Notes" },
		ui.row { id = "dial", role = "slider", label = "Gain", range = { value = 3, max = 10 } },
		ui.checkbox { "Sound" }, ui.row { id = "plain", "Hello" },
	})
	local item, dial = screen:describe("Notes"), screen:describe("dial")
	equal(`{item.role} {item.label} {item.level} {item.selected} {item.expanded} {item.checked} {item.description}`, "treeitem Notes 2 true false nil A folder")
	equal(`{dial.role} {dial.label} {dial.value}`, "slider Gain 3")
	equal(`{screen:describe("Sound").role} {screen:describe("Sound").checked}`, "checkbox false")
	equal(`{screen:describe("plain").role} {screen:describe("Hello").role}`, "none text")
	check.fails("no node has", screen.describe, screen, "nothing")
end)

test("a long string is refused or cut short, and never printed whole", function()
	local long = string.rep("x", 50000)
	local screen = mount(ui.text { long, max_lines = 1 })
	for _, method in { "click", "press", "key_down", "describe", "snapshot" } do
		for _, text in { long .. "+y", string.rep("\1", 2e7) } do
			local ok, problem = pcall(screen[method], screen, text)
			assert(not ok and #tostring(problem) < 1000, method)
		end
	end
end)

test("what is hidden loses focus and takes none, and a hidden dialog blocks nothing", function()
	local hidden, shut = ui.state(false), ui.state(true)
	local screen = mount(ui.column {
		ui.button { "a" }, ui.row { hidden = hidden, ui.input { id = "field" } }, ui.button { "c" },
		ui.overlay { modal = true, hidden = shut, ui.button { "inside" } },
	})
	screen:click("field")
	screen:type("b")
	hidden(true)
	screen:type("lost")
	assert(not screen:find("field") and not screen:find("inside"))
	equal(walk(screen, "Tab Tab ArrowDown"), "c a c")
	shut(false)
	equal(focused(screen), "inside")
	shut(true)
	hidden(false)
	equal(`{focused(screen)} {screen:find("field").text}`, "c b")
end)

test("selectable texts are dragged over together and copied, but a control's label is not", function()
	local log = check.log()
	local screen = mount(ui.column { selectable = true, align = "start", on_click = log.of("click"), "one two", "three", ui.button { "Go" } })
	local first, last = screen:find("one two"), screen:find("three")
	screen:drag({ x = 1, y = first.y + 5 }, { x = last.w - 1, y = last.y + 5 })
	screen:press("Mod+C")
	equal(screen:clipboard(), "one two\nthree")
	log.was("")
	screen:double_click({ x = 3, y = 5 })
	screen:press("Mod+C")
	equal(screen:clipboard(), "one")
	screen:double_click("Go")
	screen:press("Mod+C")
	equal(screen:clipboard(), "one")
end)

test("an input's selection is bound both ways, and a read-only one can only be selected in", function()
	local text, selection, is_locked = ui.state("héllo"), ui.state({ anchor = 1, focus = 3 }), ui.state(false)
	local screen = mount(ui.input { value = text, selection = selection, read_only = is_locked, autofocus = true })
	local function now() return `{text()} {selection().anchor} {selection().focus}` end
	screen:type("e")
	equal(now(), "hello 2 2")
	screen:press("Shift+Home")
	equal(now(), "hello 2 0")
	is_locked(true)
	selection({ anchor = 3, focus = 5 })
	screen:type("x")
	screen:press("Ctrl+C")
	equal(`{now()} {screen:clipboard()}`, "hello 3 5 lo")
	text("")
	equal(now(), " 0 0")
end)

test("a subtree hears of focus entering and leaving it, and a scope gives focus back", function()
	local log = check.log()
	local screen = mount(ui.column { ui.button { "a" },
		ui.row { id = "scope", focus_scope = true, on_focus_within = function(inside) log(inside) end, ui.button { "b" }, ui.button { "c" } },
	})
	ui.focus("scope")
	equal(`{focused(screen)} {walk(screen, "Tab Tab")}`, "b c a")
	ui.focus("scope")
	equal(focused(screen), "c")
	log.was("true,false,true")
end)

test("a script learns a key's name and a node's direction, and names its active descendant", function()
	local screen = mount(ui.column { id = "tree", role = "tree", direction = "rtl", active_descendant = "item",
		ui.row { id = "item", role = "treeitem", "Notes" } })
	equal(`{ui.key_name("shift+ctrl+s")} {ui.direction("item")} {ui.direction("none")}`, "Ctrl+Shift+S rtl ltr")
	equal(screen:describe("tree").active, "Notes")
end)

test("a link is a stop that a screen reader names, and a leaving node is gone for both", function()
	local open, log = ui.state(true), check.log()
	local screen = mount(ui.column {
		ui.show(open, function() return ui.button { "Old", id = "old", exit = { opacity = 0 }, transition = 1 } end),
		ui.text { "Read ", ui.span { "this", id = "link", on_click = log.of("click") }, " first" },
	})
	equal(screen:describe("old").role, "button")
	open(false)
	equal(`{screen:describe("old").role} {screen:describe("link").role} {screen:describe("link").label}`, "none link this")
	screen:press("Tab")
	screen:press("Enter")
	log.was("click")
	equal(screen:find("link").text, "this")
end)

test("Tab goes on from a removed opener in tree order, wherever the other controls have moved to", function()
	for _, style in { { direction = "rtl" }, { justify = "end" }, { wrap = true, w = 100 } } do
		for keys, wanted in { Tab = "3a", ["Shift+Tab"] = "1b" } do
			local items, open = ui.state({ 1, 2, 3 }), ui.state(false)
			local screen = mount(ui.row { align = "start", style = style,
				ui.each(items, tostring, function(item)
					return ui.row { ui.button { `{item()}a` }, ui.button { `{item()}b`, on_click = function() open(true) end } }
				end),
				ui.show(open, function()
					return ui.overlay { modal = true, ui.button { "yes", on_click = function() open(false) items({ 1, 3 }) end } }
				end),
			})
			screen:click("2b")
			screen:press("Enter")
			equal(walk(screen, keys), wanted)
		end
	end
end)

test("the arrows go on from a removed control in their own directions", function()
	for key, wanted in { Up = "a", Down = "c" } do
		local is_there = ui.state(true)
		local screen = mount(ui.column { ui.button { "a" },
			ui.show(is_there, function() return ui.button { "b", on_click = function() is_there(false) end } end),
			ui.button { "c" },
		})
		screen:click("b")
		equal(walk(screen, key), wanted)
	end
end)

test("a node that is hidden or disabled in the middle of a drag or a held key hears only their ends", function()
	for _, prop in { "hidden", "disabled" } do
		local log, is_off, value = check.log(), ui.state(false), ui.state(0)
		local screen = mount(ui.column {
			ui.slider { id = "slider", value = value, [prop] = is_off, on_move = log.of("move"),
				on_key_down = log.of("down"), on_key_up = log.of("up"),
				on_drag = function(_, _, _, _, phase) log(phase) end,
			},
		})
		screen:pointer_down("slider")
		screen:hover({ x = 500, y = 10 })
		screen:key_down("KeyW")
		is_off(true)
		local before = value()
		log.take()
		screen:hover({ x = 100, y = 10 })
		screen:key_down("KeyW")
		screen:key_up("KeyW")
		screen:pointer_up()
		log.was("up,end")
		equal(value(), before)
	end
end)

test("a drag's distances are in the node's own units", function()
	local sum = 0
	local screen = mount(ui.column { zoom = 2, ui.row { h = 50, on_drag = function(_, _, dx) sum += dx end } })
	screen:drag({ x = 20, y = 20 }, { x = 120, y = 20 })
	equal(sum, 50)
end)

test("no handler keeps a key's release from a node that heard its press", function()
	local log = check.log()
	local screen = mount(ui.row { on_key_up = log.of("outer"),
		ui.row { on_key_down = log.of("down"), on_key_up = log.of("up"), ui.button { "a", autofocus = true, on_key_up = log.of("own", true) } },
	})
	screen:press("w")
	log.was("down,own,up")
end)

test("a shortcut may name a function key in either case, and a digit with Shift", function()
	local log = check.log()
	local screen = mount(function()
		ui.shortcut("f2", log.of("f2"))
		ui.shortcut("Ctrl+Shift+1", log.of("one"))
		return ui.row {}
	end)
	for _, code in { "F2", "ControlLeft", "ShiftLeft", "Digit1" } do
		screen:key_down(code)
	end
	log.was("f2,one")
end)

test("a dialog that is hidden and shown again focuses its autofocus, and one with a point opens there", function()
	local is_hidden = ui.state(true)
	local screen = mount(ui.row {
		ui.overlay { id = "dialog", modal = true, hidden = is_hidden, at = { x = 30, y = 40 }, ui.button { "a" }, ui.button { "b", autofocus = true } },
	})
	is_hidden(false)
	equal(focused(screen), "b")
	equal(`{screen:find("dialog").x} {screen:find("dialog").y}`, "30 40")
end)

test("a right click that asks for a menu moves focus, and nav into a scope goes to its first stop", function()
	local screen = mount(ui.column {
		ui.button { "a", autofocus = true }, ui.button { "b", on_context_menu = function() end, nav = { up = "scope" } },
		ui.row { id = "scope", focus_scope = true, ui.button { "c" } },
	})
	screen:right_click("b")
	equal(focused(screen), "b")
	equal(walk(screen, "Up"), "c")
end)
