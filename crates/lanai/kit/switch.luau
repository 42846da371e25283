--!strict
-- Turns something on or off at once. Its children are its text.

local looks = require("./parts/looks")
local props = require("./parts/props")

export type Props = {
	value: Live<boolean>?,
	on_change: ((value: boolean) -> ...any)?,
	disabled: Live<boolean>?,
	id: string?,
	label: Live<string>?,
	style: Styles?,
	[number]: Child,
}

-- A grey that shows on light and on dark.
local OFF = "#80889999"
local SHADOW: Shadow = { y = 1, blur = 2, color = "#00000038" }

local theme = ui.theme

local function build(given: Props): Child
	local on, change = props.bind(given.value, false, given.on_change)

	return ui.row { id = given.id, role = "switch", label = given.label, checked = on,
		gap = 10, align = "center", rounded = 10, cursor = "pointer",
		style = { looks.control(given.disabled), given.style or false },
		on_click = function() change(not on()) end,
		ui.row { w = 36, h = 20, p = 2, shrink = 0, rounded = 10, transition = 0.15,
			bg = function() return if on() then theme.accent() else OFF end,
			justify = function(): "start" | "end" return if on() then "end" else "start" end,
			ui.row { w = 16, h = 16, rounded = 8, bg = "white", shadow = SHADOW,
				transition = 0.15, animate_moves = true },
		},
		props.children(given),
	}
end

return function(given: Props): Node
	local shape = { value = "boolean|function?", on_change = "function?", disabled = "boolean|function?", children = "?" }
	props.check("switch", given, shape)
	return props.mounted(build, given)
end
