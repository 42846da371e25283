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

-- A table that a live prop gives cannot hold the theme's tokens, only their values.
local function live_colors(primary: () -> boolean): () -> any
	return function()
		local colors = {}
		for name, color in if primary() then PRIMARY else PLAIN :: any do
			colors[name] = if type(color) == "function" then (color :: any)() else color
		end
		return colors
	end
end

return function(id: native.Id, given: settings.Given)
	local colors: any = if type(given.primary) == "function"
		then live_colors(settings.get(id, given, "primary", false))
		elseif given.primary then PRIMARY
		else PLAIN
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
