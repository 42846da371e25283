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

-- A small stroked glyph, drawn in a box of 12 by 12.
function looks.icon(path: string, color: () -> any): any
	return native.elements.canvas {
		w = 12,
		h = 12,
		shrink = 0,
		paths = function()
			return { { d = path, stroke = color(), stroke_width = 2, stroke_linecap = "round", stroke_linejoin = "round" } }
		end,
	}
end

return looks
