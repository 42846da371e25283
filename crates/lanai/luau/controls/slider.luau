--!strict
-- ui.slider: a thumb on a track, moved by pointer or keys.

local looks = require("./looks")
local mount = require("../mount")
local native = require("../native")
local settings = require("./settings")
local theme = require("../theming").tokens

local THUMB = 16
local STEPS: { [string]: number } =
	{ ArrowLeft = -1, ArrowRight = 1, PageDown = -10, PageUp = 10, Home = -math.huge, End = math.huge }
local MIRRORED: { [string]: string } = { ArrowLeft = "ArrowRight", ArrowRight = "ArrowLeft" }

-- Drops the error of binary fractions from a sum that began at `start`: three steps of 0.1 make 0.3 from 0, and 0
-- from -0.3.
local function tidy(sum: number, start: number): number
	local places = math.clamp(11 - math.floor(math.log10(math.max(math.abs(sum), math.abs(start)))), 0, 99)
	return (tonumber(string.format(`%.{places}f`, sum)) :: number) + 0
end

return function(id: native.Id, given: settings.Given)
	local low, high = settings.get(id, given, "min", 0), settings.get(id, given, "max", 1)
	local step = settings.get(id, given, "step", 0)
	local value, change = settings.bind(id, given, nil :: number?)

	local function position(): number
		return value() or low()
	end
	local function fraction(): number
		return settings.fraction(position(), low(), high())
	end
	local function move_to(wanted: number)
		local from, to = low(), math.max(low(), high())
		wanted = math.clamp(wanted, from, to)
		if step() > 0 then
			local steps = math.min(math.round((wanted - from) / step()), math.floor((to - from) / step() + 1e-9))
			wanted = from + steps * step()
		end
		if wanted > from and wanted < to then
			wanted = tidy(wanted, if from ~= 0 or step() > 0 then from else to)
		end
		change(math.clamp(wanted, from, to))
	end
	local function point(x: number)
		local width = native.size(id)
		x = if native.is_rtl(id) then width - x else x
		move_to(low() + (high() - low()) * settings.fraction(x, THUMB / 2, width - THUMB / 2))
	end

	local row = native.elements.row
	mount.skin(id, {
		min_w = 120,
		min_h = 20,
		align = "center",
		cursor = "pointer",
		style = looks.control,
		range = function()
			return { value = position(), min = low(), max = high(), step = step() }
		end,
		on_press = point,
		on_drag = function(x: number, _y: number, _dx: number, _dy: number, phase: string)
			if phase ~= "end" then
				point(x)
			end
		end,
		on_set = move_to,
		on_key = function(key: string): boolean
			key = native.is_rtl(id) and MIRRORED[key] or key
			if STEPS[key] then
				move_to(position() + STEPS[key] * (if step() > 0 then step() else math.max(high() - low(), 1e-9) / 100))
			end
			return STEPS[key] ~= nil
		end,
		row { h = 4, rounded = 2, bg = theme.accent, grow = fraction },
		row {
			w = THUMB,
			h = THUMB,
			shrink = 0,
			rounded = THUMB / 2,
			border = 4,
			border_color = theme.accent,
			bg = theme.on_accent,
		},
		row {
			h = 4,
			rounded = 2,
			bg = theme.border,
			grow = function()
				return 1 - fraction()
			end,
		},
	})
end
