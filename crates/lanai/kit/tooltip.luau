--!strict
-- A few words about its children, shown while the pointer rests on them or keys have brought focus to them.

local looks = require("./parts/looks")
local props = require("./parts/props")

export type Props = {
	text: Live<string>,
	side: ("top" | "right" | "bottom" | "left")?,
	id: string?,
	label: Live<string>?,
	style: Styles?,
	[number]: Child,
}

local DELAY = 0.5
-- Time for the pointer to cross the gap on to the tooltip.
local LINGER = 0.1
local SHADOW: Shadow = { y = 2, blur = 8, color = "#00000024" }

local function build(given: Props): Child
	local shown, changes = ui.state(false), 0

	local function set(is_shown: boolean, after: number?)
		changes += 1
		local change = changes
		if after then
			task.wait(after)
		end
		if change == changes then
			shown(is_shown)
		end
	end

	local function on_hover(inside: boolean)
		set(inside, if inside then DELAY else LINGER)
	end

	local function tip(): Child
		ui.shortcut("Escape", function() set(false) end)
		return ui.overlay { id = given.id, label = given.label, role = "tooltip", announce = true,
			side = given.side or "top", anchor = "center", offset = 6, max_w = 280, px = 8, py = 5,
			rounded = looks.inner_radius, bg = ui.theme.text, color = ui.theme.surface, text_size = 12, weight = 500,
			shadow = SHADOW, transition = 0.1, enter = { opacity = 0 },
			on_hover = on_hover, style = given.style,
			ui.text { given.text },
		}
	end

	return ui.column {
		on_hover = on_hover,
		on_focus_within = function(inside: boolean)
			if not inside or ui.device() == "keyboard" or ui.device() == "gamepad" then
				set(inside)
			end
		end,
		-- A finger that stays down is resting.
		on_press = function()
			if ui.device() ~= "touch" then
				set(false)
			end
		end,
		props.children(given),
		ui.show(shown, tip),
	}
end

return function(given: Props): Node
	props.check("tooltip", given, { text = "string|function", side = "string?", children = "?" })
	return props.mounted(build, given)
end
