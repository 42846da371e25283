--!strict

local function size(props: any): (number, number)
	props.id = "t"
	local box = assert(mount(ui.column { align = "start", ui.text(props) }):find("t"))
	return box.w, box.h
end

test("tabs line up", function()
	assert(size { "a\tx", font = "monospace" } == size { "abc\tx", font = "monospace" })
end)

test("nowrap keeps a text on one line, and break_words breaks a long word", function()
	local _, line = size { "a" }
	local _, whole = size { "several lengthy words", w = 40, nowrap = true }
	local _, broken = size { "lengthiest", w = 40, break_words = true }
	assert(whole == line and broken > line)
end)

test("letter_spacing adds room after each letter", function()
	assert(math.abs(size { "mmm", letter_spacing = 5 } - size { "mmm" } - 15) < 0.1)
end)

test("font_features takes a table, an array or a list", function()
	local kerned = size { "AVAVA" }
	local forms: { any } = { { kern = false }, { kern = 0 }, { "kern off" }, "liga, 'kern' 0" }
	for _, features in forms do
		assert(size { "AVAVA", font_features = features } > kerned + 2)
	end
end)

test("shadows, strokes and a language take no room", function()
	local shadows = { { x = 9, y = 9, blur = 4 }, { color = "currentColor" } }
	assert(size { "Hi", text_shadow = shadows, text_stroke = { width = 4 }, lang = "en-GB" } == size { "Hi" })
end)

test("a bad value for a prop of text names the prop", function()
	local bad: { [string]: any } =
		{ font_features = "toolong", lang = "?", direction = "up", text_shadow = 3, text_stroke = "red" }
	for name, value in bad do
		local ok, message = pcall(function()
			return ui.text({ "a", [name] = value } :: any)
		end)
		assert(not ok and string.find(tostring(message), name, 1, true), name)
	end
end)

test("a multiline input is three lines high unless it has a least height", function()
	local screen = mount(ui.column {
		align = "start",
		ui.input { id = "single" },
		ui.input { id = "low", multiline = true, min_h = 0 },
		ui.input { id = "usual", multiline = true },
	})
	local function height(id: string): number
		return assert(screen:find(id)).h
	end
	assert(height("low") == height("single") and height("usual") > height("single"))
end)

test("undo takes back typing that the script has changed", function()
	local text = ui.state("a")
	local screen = mount(ui.input {
		autofocus = true,
		value = function()
			return text()
		end,
		on_change = function(typed: string)
			text("a" .. string.upper(string.sub(typed, 2)))
		end,
	})
	screen:type("bc")
	assert(text() == "aBC")
	screen:press("Ctrl+Z")
	assert(text() == "a")
end)
