--!strict
-- Two panes, and a line between them that can be moved. Its value is the first pane's length, and 0 folds it away.

local keys = require("./parts/keys")
local props = require("./parts/props")

export type Props = {
	value: Live<number>?,
	min: Live<number>?,
	max: Live<number>?,
	vertical: boolean?,
	on_change: ((value: number) -> ...any)?,
	id: string?,
	label: Live<string>?,
	style: Styles?,
	[number]: Child,
}

local STEP = 16
-- How far beyond the line it can be grabbed.
local REACH = 4

local theme = ui.theme

local function build(given: Props): Child
	local box_id, vertical = props.id(), given.vertical == true
	local wanted, change = props.bind(given.value, nil :: number?, given.on_change)
	local total, hovered, held = ui.state(nil :: number?), ui.state(false), ui.state(false)
	local low, most = props.get(given.min, 80), props.get(given.max, math.huge)
	local dragged_to, unfolded = 0, nil :: number?

	-- The second pane keeps `min` too.
	local function high(): number
		return math.max(math.min(most(), (total() or 1e6) - 1 - low()), low())
	end
	local function size(): number
		return if wanted() == 0 then 0 else math.clamp(wanted() or (total() or 0) // 2, low(), high())
	end
	local function move_to(length: number)
		change(math.clamp(math.round(length), low(), high()))
	end
	local function fold()
		if size() == 0 then
			move_to(unfolded or (total() or 0) / 2)
		else
			unfolded = size()
			change(0)
		end
	end

	local function on_drag(_x: number, _y: number, dx: number, dy: number, phase: DragPhase): boolean
		local along = if vertical then dy elseif ui.direction(box_id) == "rtl" then -dx else dx
		dragged_to = (if phase == "start" then size() else dragged_to) + along
		held(phase ~= "end")
		move_to(dragged_to)
		return true
	end

	local function on_key(pressed: string): boolean
		local key = keys.unmirrored(pressed, box_id)
		-- A pad passes over the line, unless its button has taken hold of it.
		if keys.is_pad() and (key == "Enter" or (key == "Escape" and held())) then
			held(not held())
		elseif keys.is_pad() and not held() then
			return false
		elseif key == (if vertical then "ArrowDown" else "ArrowRight") then
			move_to(size() + STEP)
		elseif key == (if vertical then "ArrowUp" else "ArrowLeft") then
			move_to(size() - STEP)
		elseif key == "Home" or key == "End" then
			move_to(if key == "Home" then low() else high())
		elseif key == "Enter" then
			fold()
		else
			return false
		end
		return true
	end

	local box = (if vertical then ui.column else ui.row) :: (BoxProps) -> Node
	return box { id = box_id, grow = 1, min_w = 0, min_h = 0, style = given.style,
		on_resize = function(w: number, h: number) total(if vertical then h else w) end,
		ui.column { basis = size, shrink = 0, min_w = 0, min_h = 0, clip = true,
			hidden = function() return size() == 0 end,
			given[1],
		},
		box { id = given.id, role = "separator", label = given.label, focusable = true,
			range = function(): Range return { value = size(), min = math.min(low(), size()), max = high(), step = STEP } end,
			basis = 2 * REACH + 1, shrink = 0, z = 1, justify = "center", mx = if vertical then 0 else -REACH, my = if vertical then -REACH else 0,
			cursor = if vertical then "row-resize" else "col-resize",
			on_hover = function(inside: boolean) hovered(inside) end,
			on_blur = function() held(false) end,
			on_double_click = fold,
			on_drag = on_drag,
			on_key = on_key,
			ui.row {
				basis = function() return if hovered() or held() then 3 else 1 end,
				bg = function() return if hovered() or held() then theme.accent() else theme.border() end,
			},
		},
		ui.column { grow = 1, basis = 0, min_w = 0, min_h = 0, clip = true, given[2] },
	}
end

return function(given: Props): Node
	local live = "number|function?"
	props.check("split", given, { value = live, min = live, max = live, vertical = "boolean?", on_change = "function?", children = "?" })
	if table.maxn(given :: any) ~= 2 then
		error("kit.split needs two children", 2)
	end
	return props.mounted(build, given)
end
