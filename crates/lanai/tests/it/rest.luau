-- A random scene of lists, tweens and overlays, whose handlers change it at random.
local host = require("@host")
math.randomseed(host.seed())
local random = math.random

local function pick(...)
	return (select(random(select("#", ...)), ...))
end

-- What a handler may do, and the ids that it may name.
local changes, ids = {}, 0
local function change()
	if #changes > 0 then
		changes[random(#changes)]()
	end
end
local function new_id()
	ids += 1
	return `n{ids}`
end
local function any_id()
	return `n{random(ids)}`
end
local function switch(on)
	local state = ui.state(on)
	table.insert(changes, function() state(not state()) end)
	return state
end
local function either(a, b)
	local state = switch(random(2) == 1)
	return function() return if state() then a else b end
end
local function moving(a, b)
	return if random(2) == 1 then ui.spring(either(a, b)) else ui.tween(either(a, b), { from = 0, duration = random() / 2 })
end
table.insert(changes, function() ui.focus(any_id()) end)
table.insert(changes, function() ui.scroll_to(any_id(), pick({ index = random(300) }, { y = random(2000) })) end)

local function List()
	local made = 0
	local function fresh()
		made += 1
		return made
	end
	local items = ui.state({})
	for i = 1, pick(0, 3, 40, 300) do
		items()[i] = fresh()
	end
	table.insert(changes, function()
		local list, kind = pick(items(), table.clone(items())), random(4)
		for _ = 1, random(30) do
			if kind == 1 then
				table.insert(list, random(#list + 1), fresh())
			elseif kind == 2 and #list > 0 then
				table.remove(list, random(#list))
			end
		end
		if kind == 3 then
			local factor = random(50)
			table.sort(list, function(a, b) return a * factor % 1009 < b * factor % 1009 end)
		end
		items(list)
	end)
	local every, height, is_button = either(1, pick(2, 25, 1000)), pick(either(12.3, 30), moving(8, 40), either(0, 250)), random(2) == 1
	return ui.list { id = new_id(), items = items, key = tostring, follow = random(3) == 1, gap = pick(0, 0, 3), p = pick(0, 5),
		grow = 1, min_h = 40, header = if random(3) == 1 then ui.button { "header", on_click = change } else nil,
		row = function(item)
			host.built()
			return ui.show(function() return item() % every() == 0 end, function()
				return ui.row { h = height, mb = item() % 3, on_click = if is_button then change else nil }
			end)
		end,
	}
end

local function Node(depth)
	local kind = random(if depth < 3 then 9 else 4)
	if kind == 1 then
		return ui.button { "button", id = new_id(), on_click = change, disabled = either(false, random(3) == 1), w = moving(40, 90) }
	elseif kind == 2 then
		return pick(ui.input { id = new_id() }, ui.select { options = { 1, 2, 3 }, on_change = change }, ui.slider {})
	elseif kind == 3 then
		return ui.row { h = 30, drag = 1, on_drop = change, on_context_menu = change, hovered = { ml = pick(0, 150) }, on_resize = host.built }
	elseif kind <= 5 then
		return List()
	end
	local children = {}
	for i = 1, random(3) do
		children[i] = Node(depth + 1)
	end
	local open = switch(random(2) == 1)
	local node = if kind == 6
		then ui.scroll { id = new_id(), h = moving(60, 140), on_scroll = host.built, children }
		elseif kind == 7 then ui.row { grow = 1, min_h = 0, children }
		else ui.overlay { modal = random(3) == 1, role = pick("menu", "group"), w = 120, h = moving(50, 150),
			on_dismiss = function() open(false) end, children }
	return ui.show(open, function() return node end)
end

return function()
	return ui.column { on_key_down = function(code) if code == "KeyX" then change() end end, List(), Node(0), Node(0), Node(0) }
end
