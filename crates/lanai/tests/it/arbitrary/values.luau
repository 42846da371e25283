-- Throws arbitrary values at constructors and props, as the host's bytes direct. What is refused is left out,
-- so that odd values which are accepted go on to layout, input and painting.
local bytes, names, elements = table.unpack(require("@host").input())
local at = 0
local function pick(list)
	at += 1
	return list[(bytes[at] or 0) % #list + 1]
end
local function range(count)
	return pick(table.create(count, 0)) + (bytes[at] or 0) % count
end

local cyclic = {}
cyclic[1], cyclic.style, cyclic.stops = cyclic, cyclic, cyclic
local hostile = setmetatable({}, { __index = error, __len = error, __iter = error, __tostring = error, __call = error })
local FIELDS = { "x", "y", "blur", "spread", "color", "angle", "kind", "stops", "offset", "d", "fill", "stroke", "stroke_width",
	"value", "label", "id", "duration", "delay", "easing", "iterations", "from", "stiffness", "damping", "mass", "accent", "radius", "font" }
local PLAIN = {
	0, -0, 1, 2, -1, 0.5, 7, 40, 300, 1e-30, 65536, 2 ^ 31, 2 ^ 53, 1e30, -1e30, 1e300, math.huge, -math.huge, 0 / 0,
	true, false, true, "", " ", "a", "id", "one two three", "\n\r\t", "\0", "\xff\xc3", "e\u{301}\u{200d}", "אב 12 ab", "\u{202e}x", "👩‍💻",
	string.rep("long ", 300), "50%", "-50%", "1e38%", "nan%", "1fr", "0fr", "1e30fr", "auto", "red", "#1234", "rgb(1e99 0 0 / 9)",
	"center", "end", "baseline", "stretch", "between", "absolute", "top", "cover", "radial", "bold", "monospace", "button", "pointer",
	"M0 0 L90 90 Q1 90 50 2 Z", "M1e30 0 A0 1e30 9 1 1 -1e30 5", "picture", "../picture",
	vector.create(1, 2, 3), buffer.create(2), coroutine.create(print), newproxy(), cyclic, hostile, error, task.wait, math.random,
	ui.theme.accent, ui.theme.radius, ui.theme.font, ui.selector(math.random),
	{}, { 1, 2, 3 }, { "1fr", "auto", 1e9 }, { { id = 1 }, { id = 2 } }, { blur = 1e9, spread = -1e9 }, { stops = { "red", "#0000" }, angle = 1e30 },
	{ { d = "M0 0 L50 9 L9 50", fill = "red", stroke = "blue", stroke_width = 1e6 } },
}
local flip = ui.state(false)
local node

local function value(depth)
	local form = if depth == 0 then 0 else range(16)
	if form == 1 then
		return { value(depth - 1), value(depth - 1), [range(9) + 3] = value(0) }
	elseif form == 2 or form == 3 then
		return { [pick(FIELDS)] = value(depth - 1), [pick(if form == 2 then FIELDS else names)] = value(0) }
	elseif form == 4 or form == 5 then
		local one, other = value(depth - 1), value(0)
		return function() return if flip() then other else one end
	elseif form == 6 then
		return ui.state(value(0))
	elseif form == 7 then
		return function() flip(not flip()) ui.focus("a") end
	elseif form == 8 then
		return select(2, pcall(pick { ui.tween, ui.spring }, value(1), { from = value(0), [pick(FIELDS)] = value(0) }))
	end
	return pick(PLAIN)
end

local function flow(depth)
	local child = node(depth - 1)
	local function build() return child end
	local forms = {
		function() return ui.show(flip, build, value(1)) end,
		function() return ui.show(function() return not flip() end, build) end,
		function() return ui.each(value(1), pick { "id", tostring }, build) end,
		function() return ui.list { items = value(1), key = pick { "id", tostring }, row = build, follow = flip, scroll_to = range(9) } end,
		function() return ui.boundary(build, tostring) end,
		function() return ui.theme:provide(value(1), build) end,
	}
	local ok, made = pcall(pick(forms))
	return ok and made
end

function node(depth)
	if at > #bytes or depth == 0 then
		return pick { "text", 12, false }
	elseif range(6) == 0 then
		return flow(depth)
	end
	local make, props = ui[pick(elements)], {}
	local function offer(key, given)
		local before = props[key]
		props[key] = given
		local ok = pcall(make, props)
		props[key] = if ok then given else before
		return ok
	end
	for _ = 1, range(7) do
		local name = pick(names)
		for _ = 1, 6 do
			if offer(name, value(2)) then
				break
			end
		end
	end
	for index = 1, range(4) do
		offer(index, if range(4) == 0 then value(2) else node(depth - 1))
	end
	offer(pick(PLAIN) == 0 and hostile or "on_click", value(1))
	return make(props)
end

task.delay(0.05, flip, true)
local root = ui.column { node(4), node(3), node(2), node(1) }
at = 0
for _ = 1, 8 do
	pcall(pick { ui.store, ui.store, ui.stored, ui.export }, value(1), value(2))
end
return root
