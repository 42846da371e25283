--!strict
-- One choice among a few, which are all in view.

local choices = require("./parts/choices")
local keys = require("./parts/keys")
local looks = require("./parts/looks")
local props = require("./parts/props")

export type Radio = { value: any, label: Live<string>?, [number]: never }
export type Props = {
	--- Each is a string, a number or a `Radio`.
	options: Live<{ any }>,
	value: any,
	on_change: ((value: any) -> ...any)?,
	disabled: Live<boolean>?,
	id: string?,
	label: Live<string>?,
	style: Styles?,
	[number]: never,
}

local STEPS: { [string]: number } = { ArrowDown = 1, ArrowRight = 1, ArrowUp = -1, ArrowLeft = -1 }

local theme = ui.theme

local function build(given: Props): Child
	local group = choices.new(given, { value = "any", label = "string|function?" })

	local function radio(option: () -> choices.Choice, index: () -> number): Child
		local function is_chosen(): boolean
			return group.is_chosen(index())
		end
		return ui.row { role = "radio", checked = is_chosen, gap = 8, py = 2, align = "center", rounded = looks.inner_radius,
			style = group.option(index),
			ui.row { w = 18, h = 18, shrink = 0, rounded = 9, border = 1, align = "center", justify = "center", transition = 0.12,
				bg = function() return if is_chosen() then theme.accent() else theme.surface() end,
				border_color = function() return if is_chosen() then theme.accent() else theme.muted() end,
				ui.row { w = 8, h = 8, rounded = 4, bg = theme.on_accent, transition = 0.12,
					opacity = function() return if is_chosen() then 1 else 0 end },
			},
			ui.text { function() return props.read(option().label) end },
		}
	end

	return ui.column { id = group.id, role = "radiogroup", label = given.label, gap = 6, align = "start",
		style = { looks.control(given.disabled), given.style or false },
		on_key = function(key: string)
			local by = STEPS[keys.unmirrored(key, group.id)]
			return by ~= nil and group.step(by)
		end,
		ui.each(group.options, "value", radio),
	}
end

return function(given: Props): Node
	local shape = { options = "table|function", value = "any?", on_change = "function?", disabled = "boolean|function?" }
	props.check("radio_group", given, shape)
	return props.mounted(build, given)
end
