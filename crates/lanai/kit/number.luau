--!strict
-- A number to type or to step. What is typed counts on Enter or a shortcut, or when focus leaves.

local keys = require("./parts/keys")
local looks = require("./parts/looks")
local props = require("./parts/props")

export type Props = {
	value: Live<number>?,
	min: Live<number>?,
	max: Live<number>?,
	step: Live<number>?,
	on_change: ((value: number) -> ...any)?,
	disabled: Live<boolean>?,
	id: string?,
	label: Live<string>?,
	style: Styles?,
	[number]: never,
}

local STEPS: { [string]: number } = { ArrowUp = 1, ArrowDown = -1, PageUp = 10, PageDown = -10 }
-- Up and down take a pad to the next control.
local PAD_STEPS: { [string]: number } = { ArrowRight = 1, ArrowLeft = -1 }
-- Beyond this, not every whole number can be held.
local LARGEST = 2 ^ 53

local FROM_ARABIC: { [string]: string } = { ["٫"] = "." }
for digit = 0, 9 do
	FROM_ARABIC[utf8.char(0x660 + digit)], FROM_ARABIC[utf8.char(0x6f0 + digit)] = tostring(digit), tostring(digit)
end

local theme = ui.theme

-- Gives nil for anything else, and for "1,234", which is two different numbers to different readers.
local function parse(typed: string): number?
	local text = string.gsub(typed, "[\217\219][\128-\191]", FROM_ARABIC)
	local first, groups, rest = string.match(text, "^(%s*[+-]?[1-9]%d?%d?)(,[%d,]*)(.*)$")
	if first and groups and rest and string.gsub(groups, ",%d%d%d", "") == "" then
		return if #groups > 4 or string.find(rest, "^%.") then parse(first .. string.gsub(groups, ",", "") .. rest) else nil
	end
	text = string.gsub(text, ",", ".")
	return if string.find(text, "[^%d%s.eE+-]") then nil else tonumber(text)
end

local function build(given: Props): Child
	local id, step = given.id or props.id(), props.get(given.step, 1)
	local row_id, least, most = props.id(), props.get(given.min, -LARGEST), props.get(given.max, LARGEST)
	local function low(): number return math.max(least(), -LARGEST) end
	local function high(): number return math.min(most(), LARGEST) end
	local function bounded(number: number): number
		return math.max(math.min(number, high()), low())
	end
	local given_value, change = props.bind(given.value, nil :: number?, given.on_change)
	local function value(): number
		return given_value() or bounded(0)
	end
	local draft, has_focus = ui.state(nil :: string?), ui.state(false)

	local function typed(): number
		return parse(draft() or "") or value()
	end
	local function is_refused(): boolean
		return draft() ~= nil and not parse(draft() :: string)
	end
	local function set(number: number)
		draft(nil)
		if bounded(number) ~= value() then
			change(bounded(number))
		end
	end
	local function commit()
		if draft() then
			set(typed())
		end
	end
	local function move(steps: number)
		-- Rounding drops the error of binary fractions, so that three steps of 0.1 make 0.3.
		local places = math.clamp(9 - math.floor(math.log10(math.abs(step()))), 0, 99)
		set((tonumber(string.format(`%.{places}f`, bounded(typed()) + steps * step())) or value()) + 0)
	end

	local function on_key(key: string): boolean
		local steps = if keys.is_pad() then PAD_STEPS[keys.unmirrored(key, row_id)] else STEPS[key]
		local bound = props.read(if key == "Home" then given.min elseif key == "End" then given.max else nil)
		if steps then
			move(steps)
		elseif bound then
			set(bound)
		elseif (key == "Escape" and draft()) or (key == "Enter" and is_refused()) then
			draft(nil)
		else
			if key == "Enter" then
				commit()
			end
			return false
		end
		return true
	end

	local function button(label: string, icon: Node, steps: number, bound: () -> number): Node
		return ui.row { role = "button", label = label, focusable = false, cursor = "pointer",
			w = 26, my = 3, shrink = 0, align_self = "stretch", align = "center", justify = "center",
			rounded = looks.inner_radius, color = theme.muted, hovered = { bg = theme.control, color = theme.text },
			opacity = function() return if value() == bound() then 0.4 else 1 end,
			on_click = function()
				move(steps)
				-- A finger would get a keyboard that it has not asked for.
				if ui.device() ~= "touch" then
					ui.focus(id)
				end
			end,
			icon,
		}
	end

	return ui.row { id = row_id, min_w = 120,
		style = { looks.field(has_focus), looks.control(given.disabled), given.style or false },
		on_focus_within = function(inside: boolean) has_focus(inside) end,
		on_focus = function() ui.focus(id) end,
		focusable = false,
		-- Only keys that the input had no use for come here. One that saves must find the number that is shown.
		on_key = function(key: string)
			if keys.is_shortcut(key) then
				commit()
			end
		end,
		ui.input { id = id, role = "spinbutton", label = given.label, w = 60, direction = "ltr", style = { looks.bare_input },
			color = function() return if is_refused() then theme.danger() else nil end,
			value = function() return draft() or tostring(value()) end,
			range = function(): Range return { value = value(), min = low(), max = high(), step = step() } end,
			on_change = function(text: string)
				draft(text)
				return true
			end,
			on_key = on_key,
			on_blur = commit,
		},
		ui.row { px = 3, shrink = 0, align_self = "stretch", button("−", looks.minus, -1, low), button("+", looks.plus, 1, high) },
	}
end

return function(given: Props): Node
	local live = "number|function?"
	local shape = { value = live, min = live, max = live, step = live, on_change = "function?", disabled = "boolean|function?" }
	props.check("number", given, shape)
	return props.mounted(build, given)
end
