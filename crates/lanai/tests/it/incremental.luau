-- A random tree whose every prop, text, branch and list depends on one of a few states.
local seed, values = require("@host").start()[1], require("@host").values
math.randomseed(seed)

local CHOICES = {
	{ "w", 40, 120, "50%" }, { "h", 20, 70, "30%" }, { "p", 0, 3, 9 }, { "m", 0, 2, -3 }, { "gap", 0, 4, 11 },
	{ "grow", 0, 1, 2 }, { "wrap", true, false, true }, { "align", "start", "center", "baseline" },
	{ "justify", "end", "between", "start" }, { "position", "absolute", "relative", "relative" },
	{ "bg", "#f008", "teal", { stops = { "red", "#00f8" } } }, { "border", 0, 1, 3 }, { "rounded", 0, 5, 30 },
	{ "shadow", { blur = 6 }, { x = 5, y = 9 }, { spread = 3, color = "red" } }, { "opacity", 0, 0.5, 1 },
	{ "clip", true, false, true }, { "translate_x", -20, 0.5, 33 }, { "rotate", 0, 20, 90 }, { "scale", 0.5, 1, 1.5 },
	{ "color", "red", "blue", "#0008" }, { "text_size", 9, 14, 23 }, { "italic", true, false, true },
	{ "underline", true, false, true }, { "max_lines", 1, 2, 3 }, { "text_align", "end", "center", "start" },
	{ "hidden", true, false, false }, { "zoom", 0.5, 1.25, 2 }, { "direction", "rtl", "ltr", "rtl" }, { "sticky", true, false, true },
	{ "z", -1, 1, 2 }, { "origin", "top left", { 5, "90%" }, "right" }, { "border_left", 0, 2, 7 }, { "col_start", 1, 2, 3 },
	{ "shadow", { inset = true, blur = 5, y = 2 }, { { x = 4, color = "currentColor" }, { y = -6, blur = 3 } }, { inset = true, spread = 2 } },
	{ "bg", "currentColor", { kind = "conic", stops = { "red", "currentColor" } }, { src = "tile", slice = 1, tint = "currentColor" } },
}
local WORDS = { "a", "fjord of waffles", "Ωμέγα и ещё", "שלום to all" }

-- From 1 to 4. With three choices, the fourth is nil.
local function dial()
	local index = math.random(8)
	return function() return values(index) end
end

local function choose(list, first)
	local read = dial()
	return function() return list[read() + first - 1] end
end

local function node(depth)
	local props = {}
	for _ = 1, math.random(0, 3) do
		local choice = CHOICES[math.random(#CHOICES)]
		props[choice[1]] = choose(choice, 2)
	end
	local kind, read = math.random(if depth == 0 then 4 else 11), dial()
	if kind <= 2 then
		return ui.text { choose(WORDS, 1), kind == 2 and ui.span { "span", text_size = function() return read() * 6 end }, style = props }
	elseif kind == 3 then
		return ui.checkbox { "tick", value = function() return read() > 2 end, style = props }
	elseif kind == 4 then
		return ui.slider { value = read, max = 5, style = props }
	end
	local children = { node(depth - 1), node(depth - 1), node(depth - 1) }
	if kind == 5 then
		return ui.show(function() return read() > 2 end, function() return children[1] end, function() return children end)
	elseif kind == 6 then
		return ui.each(choose({ { 1, 2, 3 }, { 3, 1 }, { 2, 3, 1 } }, 1), tostring, function(item) return children[item()] end)
	end
	return ({ ui.row, ui.column, ui.column, ui.scroll, ui.grid })[kind - 6] { style = props, columns = { "1fr", "auto" }, children }
end

return ui.column { node(3), node(2), ui.row { node(2), node(1) } }
