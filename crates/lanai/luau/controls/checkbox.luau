--!strict
-- ui.checkbox: a box with a tick, before the script's label.

local looks = require("./looks")
local mount = require("../mount")
local native = require("../native")
local settings = require("./settings")
local theme = require("../theming").tokens

local row, bind, skin = native.elements.row, settings.bind, mount.skin

local TICK = looks.icon("M2 6.5 L5 9.5 L10 3")
local CHECKED = { bg = theme.accent, border_color = theme.accent, color = theme.on_accent }
local UNCHECKED = { bg = theme.surface, border_color = theme.muted, color = "transparent" }

return function(id: native.Id, given: settings.Given)
	local checked, change = bind(id, given, false)
	skin(id, {
		gap = 8,
		align = "center",
		cursor = "pointer",
		style = looks.control,
		checked = checked,
		on_click = function()
			change(not checked())
		end,
		row {
			w = 18,
			h = 18,
			shrink = 0,
			rounded = 4,
			border = 1,
			align = "center",
			justify = "center",
			style = function(): any
				return if checked() then CHECKED else UNCHECKED
			end,
			TICK,
		},
	})
end
