--!strict
-- A row of tabs over the content of the chosen one. A pad's shoulder buttons change tab from anywhere inside.

local choices = require("./parts/choices")
local keys = require("./parts/keys")
local looks = require("./parts/looks")
local props = require("./parts/props")

export type Tab = { value: any, label: Live<string>?, content: (() -> Child)?, [number]: never }
export type Props = {
	options: Live<{ Tab }>,
	value: any,
	on_change: ((value: any) -> ...any)?,
	disabled: Live<boolean>?,
	id: string?,
	label: Live<string>?,
	style: Styles?,
	[number]: never,
}

local TAB: props.Shape = { value = "any", label = "string|function?", content = "function?" }
local SHOULDERS: { [string]: number } = { PadLeftShoulder = -1, PadRightShoulder = 1 }

local theme = ui.theme

local function build(given: Props): Child
	local group = choices.new(given, TAB, 1)

	local function on_key(pressed: string): boolean
		local key = keys.unmirrored(pressed, group.id)
		return if key == "ArrowRight" then group.step(1)
			elseif key == "ArrowLeft" then group.step(-1)
			elseif key == "Home" then group.go_to(1)
			else key == "End" and group.go_to(#group.options())
	end

	local function on_key_down(code: string): boolean
		local by, count = SHOULDERS[code], #group.options()
		for index = 1, if by then count else 0 do
			if group.is_chosen(index) then
				return group.go_to((index + (if ui.direction(group.id) == "rtl" then -by else by) - 1) % count + 1)
			end
		end
		return false
	end

	local function tab(option: () -> choices.Choice, index: () -> number): Child
		local function is_chosen(): boolean
			return group.is_chosen(index())
		end
		return ui.row { role = "tab", selected = is_chosen, px = 12, py = 9, weight = 500, rounded = looks.inner_radius,
			color = function() return if is_chosen() then theme.text() else theme.muted() end,
			hovered = { color = theme.text },
			style = group.option(index),
			ui.text { function() return props.read(option().label) end, max_lines = 1 },
			ui.row { position = "absolute", left = 8, right = 8, bottom = -1, h = 2, rounded = 1, bg = theme.accent,
				opacity = function() return if is_chosen() then 1 else 0 end, transition = 0.15 },
		}
	end

	local function panel(option: () -> choices.Choice, index: () -> number): Child
		return ui.show(function() return group.is_chosen(index()) and option().content end, function()
			return ui.column { role = "tabpanel", grow = 1, min_h = 0,
				label = function() return props.read(option().label) end,
				(option().content :: () -> Child)(),
			}
		end)
	end

	return ui.column { min_h = 0, gap = 12, on_key_down = on_key_down,
		style = { looks.control(given.disabled), given.style or false },
		ui.row { id = group.id, role = "tablist", label = given.label, wrap = true, shrink = 0, on_key = on_key,
			border_bottom = 1, border_color = theme.border,
			ui.each(group.options, "value", tab),
		},
		ui.each(group.options, "value", panel),
	}
end

return function(given: Props): Node
	local shape = { options = "table|function", value = "any?", on_change = "function?", disabled = "boolean|function?" }
	props.check("tabs", given, shape)
	return props.mounted(build, given)
end
