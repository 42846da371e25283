-- Nodes with random props of every form, from a few call sites. The host says how tokens are given.
local seed, wraps_tokens = table.unpack(require("@host").start())
math.randomseed(seed)
turn = ui.state(1)

local function pick(list) return list[math.random(#list)] end

-- A token inside a function is an ordinary live prop.
local function token(name)
	return if wraps_tokens == 1 then function() return ui.theme[name]() end else ui.theme[name]
end

local CHOICES = {
	{ "w", 8, 30, "9%" }, { "h", 9, 20 }, { "p", 0, 1, 3 }, { "px", 2, 4 }, { "pl", 5, 6 }, { "border", 0, 1, 2 },
	{ "bg", "#123456", "#123457", "rgb(100 200 250 / 50%)", { stops = { "red", "blue" } }, token("accent"), token("danger") },
	{ "color", "red", token("muted") }, { "rounded", 0, 4, { 1, 2, 3, 9 }, token("radius") }, { "opacity", 0.5, 1 },
	{ "shadow", { x = 2 }, { y = 3, color = "red" } }, { "id", "a", "b" }, { "label", "c", string.rep("d", 40) },
	{ "font", "monospace", "'A family that no machine has', monospace" }, { "disabled", true, false },
}

local function props(depth, is_live)
	local all = {}
	for _ = 1, math.random(0, 3) do
		local choice = pick(CHOICES)
		local first, second = choice[math.random(2, #choice)], choice[math.random(2, #choice)]
		local are_plain = type(first) ~= "function" and type(second) ~= "function"
		if not is_live and are_plain and math.random(4) == 1 then
			all[choice[1]] = function() return if turn() == 1 then first elseif turn() == 2 then second else nil end
		elseif not is_live or type(first) ~= "function" then
			all[choice[1]] = first
		end
	end
	local form, name = if depth > 0 then math.random(6) else 0, pick { "style", "style", "hovered" }
	if form == 1 then
		all[name] = props(depth - 1, is_live)
	elseif form == 2 then
		all[name] = { props(depth - 1, is_live), false, props(depth - 1, is_live) }
	elseif form == 3 and not is_live then
		local first, second = props(depth - 1, true), { props(0, true), props(0, true) }
		all[name] = function() return if turn() == 1 then first else second end
	end
	return all
end

local function build()
	local nodes = {}
	for shape = 1, 40 do
		local make, shared = pick { ui.row, ui.text, ui.button, ui.checkbox }, props(2)
		for copy = 1, 3 do
			local own = table.clone(shared)
			own[1] = pick { "a", copy, ui.span { "b", weight = 700 }, function() return turn() + copy end }
			own.on_click = if shape % 2 == 0 then function() print(shape, copy) end else nil
			table.insert(nodes, make(own))
		end
	end
	return ui.row { wrap = true, nodes }
end

return ui.column { build(), ui.theme:provide(function() return { accent = "teal", radius = 3 * turn() } end, build) }
