--!strict
-- ui.button: a row that looks pressable.

local looks = require("./looks")
local mount = require("../mount")
local native = require("../native")
local settings = require("./settings")
local theme = require("../theming").tokens

local HOVERED, PRESSED = { opacity = 0.86 }, { opacity = 0.7 }
local PLAIN = { bg = theme.control }
local PRIMARY = { bg = theme.accent, border_color = "transparent", color = theme.on_accent }

return function(id: native.Id, given: settings.Given)
	local colors: any = if given.primary then PRIMARY else PLAIN
	if type(given.primary) == "function" then
		local primary = settings.get(id, given, "primary", false)
		colors = function(): any
			return if primary() then PRIMARY else PLAIN
		end
	end
	mount.skin(id, {
		px = 14,
		gap = 6,
		align = "center",
		justify = "center",
		cursor = "pointer",
		hovered = HOVERED,
		pressed = PRESSED,
		style = { looks.field, colors },
	})
end
