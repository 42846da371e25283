local check = require("./check")
local equal, fails, near, shows = check.equal, check.fails, check.near, check.shows

test("a span takes its own clicks and hovers, is a Tab stop, and is heard as its role", function()
	local log, name = check.log(), ui.state("this")
	local screen = mount(ui.column { ui.text { "Read ", on_click = log.of("text"),
		ui.span { weight = function() return 700 end, "bold ",
			ui.span { name, id = "link", role = "link", color = function() return "blue" end, on_click = log.of("link", true), on_hover = function(inside) log(inside) end },
		},
		function() return ` and {name()}` end,
	} })
	screen:click("link")
	screen:click({ x = 3, y = 8 })
	log.was("true,link,false,text")
	local before = screen:find("link")
	name("that one")
	shows(screen, "Read bold that one and that one")
	near(screen:find("link").x, before.x)
	assert(screen:find("link").w > before.w)
	screen:press("Tab")
	screen:press("Enter")
	log.was("link")
	equal(screen:describe("link").role, "link")
	equal(screen:describe("link").label, "that one")
end)

test("a span's hovered props restyle its range", function()
	local screen = mount(ui.row { ui.text { id = "all", "a ", ui.span { "link", id = "link", hovered = { text_size = 40 } } } })
	local before = screen:find("all").w
	screen:hover("link")
	assert(screen:find("all").w > before + 30)
end)

test("an image stands in a text, and other nodes do not", function()
	local screen = mount(ui.row { ui.text { "a", ui.image { id = "icon", src = "dot.svg", w = 30, h = 10 }, ui.span { "b", id = "after" } } })
	near(screen:find("after").x, screen:find("icon").x + 30, 0.6)
	fails("but not ui.row", ui.text, { ui.row {} })
end)

test("a font that cannot be loaded is explained", function()
	fails("cannot load the font 'absent.ttf': there is no file", ui.font, "absent.ttf")
	fails("cannot load the font 'dot.svg': not a TrueType", ui.font, "dot.svg")
	fails("must start from the script's folder", ui.font, "/dot.svg")
	fails("takes a font file's path", ui.font)
end)

test("a canvas draws again when its size or a state changes", function()
	local width, color, log = ui.state(100), ui.state("red"), check.log()
	local screen = mount(ui.row { ui.canvas { w = width, h = 50, p = 5, draw = function(w, h)
		log(`{w}x{h} {color()}`)
		return { { d = `M0 0 L{w} {h}`, stroke = color() } }
	end } })
	width(200)
	screen:texts()
	color("blue")
	log.was("90x40 red,190x40 red,190x40 blue")
	fails("spans.test.luau:%d+: .*'d'", mount, ui.canvas { draw = function() return { {} } end })
end)

test("a slider runs from the right in a right-to-left interface, and under zoom", function()
	local level = ui.state(5)
	local screen = mount(ui.column { direction = "rtl", zoom = 2, ui.slider { id = "s", value = level, max = 10, step = 1 } })
	screen:click({ x = 4, y = 20 })
	equal(level(), 10)
	screen:press("ArrowRight")
	equal(level(), 9)
end)

test("a script's own control can do what the built-in ones do", function()
	local off = ui.state(true)
	local screen = mount(ui.row {
		ui.row { id = "fixed", w = 10, disabled = true, inactive = { w = 20 } },
		ui.row { id = "live", w = 10, disabled = off, inactive = { w = 20 } },
	})
	equal(screen:find("fixed").w + screen:find("live").w, 40)
	off(false)
	equal(screen:find("live").w, 10)
	assert(ui.is_state(off) and not ui.is_state(ui.memo(off)) and not ui.is_state(5))
	local function state() end
	assert(not ui.is_state(state))
end)

test("a click on a span or an image in a link bubbles through that link, and no other", function()
	local log = check.log()
	local screen = mount(ui.text { on_click = log.of("text"),
		ui.span { "first", on_click = log.of("first") },
		ui.span { on_click = log.of("outer"), ui.span { "b", on_click = log.of("sibling") },
			ui.span { weight = 700, ui.span { "code", id = "code" } }, ui.image { id = "icon", src = "dot.svg" },
		},
		ui.span { "last", id = "last" },
	})
	for _, target in { "code", "icon", "last" } do
		screen:click(target)
	end
	log.was("outer,text,outer,text,text")
	mount(ui.text { ui.span { on_click = log.of("link"), ui.image { id = "only", src = "dot.svg" } } }):click("only")
	log.was("link")
end)

test("a selection outlasts what is added after it, but no change to what it holds", function()
	local text = ui.state("one two")
	local screen = mount(ui.column { selectable = true, ui.text { text } })
	screen:double_click({ x = 10, y = 8 })
	for _, now in { "one two three", "ten two" } do
		text(now)
		screen:press("Ctrl+C")
		equal(screen:clipboard(), "one")
	end
end)

test("ui.lowercase knows every language, and keeps bytes that are not text", function()
	equal(ui.lowercase("ÉCLAIR Яблоко ΟΔΟΣ \xff1"), "éclair яблоко οδοσ \xff1")
	fails("takes a string", ui.lowercase, {})
end)
