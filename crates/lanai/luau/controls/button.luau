--!strict
-- ui.button: a row that looks pressable.

local looks = require("./looks")
local mount = require("../mount")
local native = require("../native")
local settings = require("./settings")
local theme = require("../theming").tokens

local HOVERED, PRESSED = { opacity = 0.86 }, { opacity = 0.7 }

return function(id: native.Id, given: settings.Given)
	local primary = settings.get(id, given, "primary", false)
	mount.dress(id, {
		px = 14,
		gap = 6,
		align = "center",
		justify = "center",
		cursor = "pointer",
		hovered = HOVERED,
		pressed = PRESSED,
		style = {
			looks.field,
			function()
				return if primary()
					then { bg = theme.accent(), border_color = "transparent", color = theme.on_accent() }
					else { bg = theme.control() }
			end,
		},
	})
end
