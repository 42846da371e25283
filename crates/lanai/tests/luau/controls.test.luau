local check = require("./check")
local equal, near, shows = check.equal, check.near, check.shows

local function editor(text, props)
	local value = ui.state(text)
	local screen = mount(ui.column { ui.input { id = "field", value = value, autofocus = true, style = props } })
	local function press(keys)
		for key in string.gmatch(keys, "%S+") do
			screen:press(key)
		end
		return value()
	end
	return screen, press, value
end

test("a state is bound both ways, on each keystroke", function()
	local screen, _, value = editor("")
	screen:type("hi")
	equal(value(), "hi")
	value("there")
	shows(screen, "there")
end)

test("any other getter is bound one way, with on_change", function()
	local value = ui.state("")
	local screen = mount(ui.input { autofocus = true, value = function() return value() end,
		on_change = function(text) if not string.find(text, "%d") then value(string.upper(text)) end end,
	})
	screen:type("a1b")
	shows(screen, "AB")
end)

test("an input moves by words, selects, cuts, pastes and undoes", function()
	local _, press = editor("one two")
	equal(press("End Ctrl+Shift+ArrowLeft Ctrl+X"), "one ")
	equal(press("Home Ctrl+V"), "twoone ")
	equal(press("Ctrl+Z Ctrl+Z"), "one two")
	equal(press("Ctrl+Shift+Z"), "one ")
	equal(press("End Ctrl+Backspace"), "")
end)

test("arrows follow right-to-left text as it is seen", function()
	local _, press = editor("אבג")
	equal(press("Ctrl+Home ArrowLeft Backspace"), "בג")
end)

test("a double click selects a word", function()
	local screen, _, value = editor("alpha beta")
	screen:double_click({ x = 25, y = 15 })
	screen:type("x")
	equal(value(), "x beta")
end)

test("Enter submits, or in a multiline input adds a line", function()
	local log = check.log()
	local function submit(text) log(text) end
	editor("", { on_submit = submit }):type("one\n")
	local screen, press = editor("", { on_submit = submit, multiline = true })
	local height = screen:find("field").h
	screen:type("a\nb\nc\nd\ne")
	press("Ctrl+Enter")
	log.was("one,a\nb\nc\nd\ne")
	assert(screen:find("field").h > height)
end)

test("a password is hidden, and cannot be copied", function()
	local screen, press = editor("key", { password = true })
	shows(screen, "•••")
	equal(press("Ctrl+A Ctrl+C End Ctrl+V"), "key")
end)

test("a checkbox toggles by pointer and by Space, unless it is disabled", function()
	local on, off, log = ui.state(false), ui.state(false), check.log()
	local screen = mount(ui.column { ui.checkbox { "Sound", value = on, disabled = off, on_change = function(value) log(value) end } })
	screen:click("Sound")
	screen:press("Space")
	off(true)
	screen:click("Sound")
	log.was("true,false")
end)

test("a slider keeps to its range and its steps", function()
	local value = ui.state(0)
	local screen = mount(ui.column { ui.slider { id = "slider", value = value, min = 0, max = 1, step = 0.1 } })
	screen:click("slider")
	equal(value(), 0.5)
	screen:press("ArrowLeft")
	screen:press("ArrowLeft")
	equal(value(), 0.3)
	screen:drag("slider", { x = 5000, y = 300 })
	equal(value(), 1)
end)

test("a select opens, is walked by keys, and closes", function()
	local size = ui.state(nil)
	local options = { { value = 1, label = "Small" }, { value = 2, label = "Large" } }
	local screen = mount(ui.column { ui.select { id = "size", value = size, options = options, placeholder = "Size" } })
	screen:click("Size")
	shows(screen, "Size,Small,Large")
	screen:press("ArrowDown")
	screen:press("Enter")
	shows(screen, "Large")
	assert(size() == 2 and screen:find("size").focused)
	screen:press("Space")
	screen:press("Escape")
	shows(screen, "Large")
end)

test("a theme can be provided in part, and live", function()
	local accent = ui.state("red")
	local screen = mount(function()
		return ui.theme:provide(function() return { accent = accent() } end, function()
			return ui.row { ui.theme.accent, ui.theme.radius }
		end)
	end)
	accent("blue")
	shows(screen, "blue,6")
end)

test("a tween waits, eases, and can be sent elsewhere on its way", function()
	local target = ui.state(0)
	local screen = mount(function()
		return ui.row { ui.row { id = "box", w = ui.tween(target, { duration = 1, delay = 0.5, easing = "linear" }) } }
	end)
	target(100)
	screen:advance(0.4)
	equal(screen:find("box").w, 0)
	screen:advance(0.6)
	near(screen:find("box").w, 50, 0.1)
	target(0)
	screen:advance(1)
	near(screen:find("box").w, 25, 0.1)
end)

test("a tween repeats, and can be read by Luau", function()
	local value = ui.tween(10, { from = 0, duration = 1, easing = "linear", iterations = 3, direction = "alternate" })
	local screen = mount(ui.text { function() return math.round(value()) end })
	screen:advance(1.2)
	shows(screen, "8")
	screen:advance(60)
	shows(screen, "10")
end)

test("props that are bound straight to tweens are where Luau would put them", function()
	local function pick(...) return (select(math.random(select("#", ...)), ...)) end
	for seed = 1, 10 do
		math.randomseed(seed)
		local targets, shown, colour, boxes = {}, {}, ui.state("red"), {}
		for i = 1, 8 do
			targets[i], shown[i] = ui.state(100), ui.state(true)
			local value = ui.tween(targets[i], {
				from = 0, duration = pick(0.1, 0.4, 2), delay = pick(0, 0, 0.3), easing = pick("linear", "ease"),
				iterations = pick(1, 2, math.huge), direction = pick("normal", "alternate", "reverse"),
			})
			boxes[i] = ui.show(shown[i], function()
				return ui.column {
					ui.row { id = `bound {i}`, w = 9, h = 9, translate_x = value, bg = colour, hovered = { bg = "teal" } },
					ui.row { id = `read {i}`, w = 9, h = 9, translate_x = function() return value() end },
				}
			end)
		end
		local screen = mount(ui.column { boxes })
		for _ = 1, 60 do
			local i = math.random(8)
			pick(
				function() targets[i](math.random(0, 300)) end,
				function() shown[i](not shown[i]()) end,
				function() colour(pick("red", "blue")) end,
				function() if shown[i]() then screen:hover(`bound {i}`) end end
			)()
			screen:advance(pick(0, 0.01, 0.05, 0.2))
			for j = 1, 8 do
				if shown[j]() then
					near(screen:find(`bound {j}`).x, screen:find(`read {j}`).x, 0.001)
				end
			end
		end
	end
end)

test("a spring keeps its speed when its target moves, and comes to rest", function()
	local target = ui.state(0)
	local value = ui.spring(target)
	local screen = mount(ui.row {})
	target(100)
	screen:advance(0.05)
	local passing = value()
	target(passing)
	screen:advance(0.02)
	assert(value() > passing)
	screen:advance(5)
	equal(value(), passing)
end)

test("an open select follows its options", function()
	local options, value = ui.state({ "a", "b", "c" }), ui.state("a")
	local screen = mount(ui.column { ui.select { id = "select", value = value, options = options } })
	screen:click("select")
	options({ "a", "x" })
	shows(screen, "a,a,x")
	screen:click("x")
	equal(value(), "x")
end)

test("a slider keeps to its steps when its maximum is not one", function()
	for step, last in { [4] = 8, [3] = 9, [0.1] = 10 } do
		local value = ui.state(0)
		mount(ui.slider { value = value, max = 10, step = step, autofocus = true }):press("End")
		equal(value(), last)
	end
end)

test("an input shows the start of a long text until the keyboard gives it focus", function()
	for _, is_tabbed_to in { false, true } do
		local value = ui.state(string.rep("word ", 40))
		local screen = mount(ui.row { align = "start", ui.input { id = "input", w = 100, value = value } })
		if is_tabbed_to then
			screen:press("Tab")
		end
		screen:click("input")
		screen:type("!")
		equal(string.find(value(), "!") > 100, is_tabbed_to)
	end
end)

test("a slider's steps have no error of binary fractions, around zero too", function()
	local level = ui.state(0.3)
	local screen = mount(ui.column { ui.slider { id = "s", value = level, min = -0.3, max = 0.3, step = 0.1 } })
	screen:press("Tab")
	for _, wanted in { "0.2", "0.1", "0", "-0.1", "-0.2", "-0.3", "-0.3" } do
		screen:press("ArrowLeft")
		equal(tostring(level()), wanted)
	end
end)

test("typing on a select goes to the next option that starts so", function()
	local fruit = ui.state("apple")
	local screen = mount(ui.column { ui.select { id = "s", value = fruit, options = { "apple", "Banana", "blueberry", "cherry" } } })
	screen:press("Tab")
	for _, step in { { "b", "Banana" }, { "b", "blueberry" }, { "b", "Banana" } } do
		screen:press(step[1])
		equal(fruit(), step[2])
	end
	screen:advance(2)
	screen:press("Enter")
	screen:press("c")
	equal(fruit(), "Banana")
	screen:press("Enter")
	equal(fruit(), "cherry")
end)

test("a select of many options mounts only those in view", function()
	local options, chosen = {}, ui.state(12345)
	for i = 1, 20000 do
		options[i] = i
	end
	local screen = mount(ui.column { ui.select { id = "s", value = chosen, options = options } })
	screen:click("s")
	assert(#screen:texts() < 30)
	screen:press("ArrowDown")
	screen:press("Enter")
	equal(chosen(), 12346)
	screen:press("Enter")
	screen:press("End")
	screen:press("Enter")
	equal(chosen(), 20000)
end)

test("an option's label may be live", function()
	local word = ui.state("Open")
	local screen = mount(ui.select { label = "State", value = "open", options = { { value = "open", label = word } } })
	assert(screen:find("Open"))
	word("Offen")
	assert(screen:find("Offen") and not screen:find("Open"))
end)

test("undo gets past a correction that comes from an effect, or from a task that has waited", function()
	for wait, most in { [false] = 1, [0.1] = 4 } do
		local text = ui.state("")
		local screen = mount(ui.input { value = text, autofocus = true })
		ui.effect(function()
			local upper = string.upper(text())
			if wait then task.delay(wait, text, upper) else text(upper) end
		end)
		screen:type("ab")
		screen:advance(1)
		equal(text(), "AB")
		for _ = 1, most do
			screen:press("Ctrl+Z")
			screen:advance(1)
		end
		equal(text(), "")
	end
end)

test("an input's selection is current in on_change, follows a correction, and is cut to the text", function()
	local log, text, selection = check.log(), ui.state(""), ui.state(nil)
	local screen = mount(ui.input { value = text, selection = selection, autofocus = true, on_change = function(typed)
		log(selection().focus)
		text(if #typed == 2 then typed .. "-" else typed)
	end })
	screen:type("123")
	log.was("1,2,4")
	selection({ anchor = 0, focus = 99 })
	equal(`{text()} {selection().focus}`, "12-3 4")
end)

test("a select's menu closes when focus is taken from it", function()
	for _, prop in { "hidden", "disabled" } do
		local is_off = ui.state(false)
		local screen = mount(ui.column { ui.select { id = "select", options = { "a", "b" }, [prop] = is_off } })
		screen:click("select")
		is_off(true)
		screen:advance(0)
		is_off(false)
		assert(not screen:find("b"), prop)
	end
end)

test("type-ahead ignores case in any script, and takes a label that starts with a double letter", function()
	for typed, wanted in { ["я"] = "Яблоко", ["éc"] = "Éclair", ["110"] = "110" } do
		local value = ui.state("red")
		local screen = mount(ui.select { value = value, autofocus = true, options = { "red", "Éclair", "Яблоко", "10", "11", "110" } })
		screen:type(typed)
		equal(value(), wanted)
	end
end)
