--!strict
-- The icons and styles that widgets share.

local props = require("./props")

local theme = ui.theme
local looks = {}

local function stroke(d: string): Path
	return { d = d, stroke = "currentColor", stroke_width = 1.5, stroke_linecap = "round", stroke_linejoin = "round" }
end

local function icon(d: string): Node
	return ui.canvas { w = 16, h = 16, shrink = 0, paths = { stroke(d) } }
end

looks.tick = icon("M3.5 8.5 L6.5 11.5 L12.5 4.5")
looks.down = icon("M4.5 6.5 L8 10 L11.5 6.5")
looks.minus = icon("M4 8 H12")
looks.plus = icon("M4 8 H12 M8 4 V12")
looks.ascending = icon("M8 12.5 V3.5 M4.5 7 L8 3.5 L11.5 7")
looks.descending = icon("M8 3.5 V12.5 M4.5 9 L8 12.5 L11.5 9")
looks.blank = ui.row { w = 16, h = 16, shrink = 0 }
-- A chevron in the direction of reading. Its canvas has one each way, and the half at the start is what shows.
looks.onwards = ui.row { w = 16, h = 16, shrink = 0, clip = true,
	ui.canvas { w = 32, h = 16, shrink = 0, paths = { stroke("M6.5 4.5 L10 8 L6.5 11.5 M25.5 4.5 L22 8 L25.5 11.5") } },
}

-- Behind what is selected: a little of the accent colour, if that is written as #rrggbb.
function looks.tint(): string
	return if string.find(theme.accent(), "^#%x%x%x%x%x%x$") then theme.accent() .. "26" else theme.border()
end

function looks.inner_radius(): number
	return math.max(theme.radius() - 2, 0)
end

function looks.outer_radius(): number
	return theme.radius() * 1.4
end

-- What floats: a menu, a dialog or a toast.
looks.panel = {
	bg = theme.surface,
	color = theme.text,
	border = 1,
	border_color = theme.border,
	rounded = looks.outer_radius,
	shadow = { { y = 1, blur = 3, color = "#00000014" }, { y = 8, blur = 24, spread = -4, color = "#00000030" } },
}

-- A frame around an input and its buttons, and that input.
function looks.field(has_focus: () -> boolean): any
	return {
		align = "center",
		bg = theme.surface,
		border = 1,
		rounded = theme.radius,
		border_color = function()
			return if has_focus() then theme.accent() else theme.border()
		end,
	}
end

looks.bare_input = { grow = 1, basis = 0, min_w = 0, border = 0, bg = "transparent" }

function looks.control(disabled: any): any
	return disabled ~= nil and {
		disabled = disabled,
		opacity = function()
			return if props.read(disabled) then 0.45 else 1
		end,
	}
end

return looks
