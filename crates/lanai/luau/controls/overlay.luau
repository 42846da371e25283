--!strict
-- ui.overlay: a floating panel. It has no padding or border, so its content is exactly where it is placed.

local mount = require("../mount")
local native = require("../native")
local theme = require("../theming").tokens

local SHADOW = { y = 4, blur = 16, spread = 1, color = "#00000048" }

return function(id: native.Id)
	mount.skin(id, {
		bg = theme.surface,
		color = theme.text,
		rounded = theme.radius,
		shadow = SHADOW,
	})
end
