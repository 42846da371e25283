--!strict
-- Styles that the controls share.

local native = require("../native")
local theme = require("../theming").tokens

local looks = {}

looks.control = { inactive = { opacity = 0.45 } }

looks.field = {
	looks.control,
	{ py = 6, border = 1, rounded = theme.radius, border_color = theme.border, bg = theme.surface },
}

-- A small glyph in a box of 12 by 12, stroked in the colour of the text. With no colour of its own, any number
-- of controls can share one.
function looks.icon(path: string, color: any): any
	return native.elements.canvas {
		color = color,
		w = 12,
		h = 12,
		shrink = 0,
		paths = { { d = path, stroke = "currentColor", stroke_width = 2, stroke_linecap = "round", stroke_linejoin = "round" } },
	}
end

return looks
