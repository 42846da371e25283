--!strict
-- ui.progress: a bar filled as far as its value.

local mount = require("../mount")
local native = require("../native")
local settings = require("./settings")
local theme = require("../theming").tokens

return function(id: native.Id, given: settings.Given)
	local value = settings.get(id, given, "value", 0)
	local low, high = settings.get(id, given, "min", 0), settings.get(id, given, "max", 1)
	mount.skin(id, {
		min_w = 120,
		h = 8,
		shrink = 0,
		rounded = 4,
		clip = true,
		bg = theme.border,
		range = function()
			return { value = value(), min = low(), max = high() }
		end,
		native.elements.row {
			bg = theme.accent,
			w = function()
				return settings.percent(settings.fraction(value(), low(), high()))
			end,
		},
	})
end
