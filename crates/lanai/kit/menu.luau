--!strict
-- A button that opens a menu. Its items' shortcuts work whenever the button could be pressed.

local keys = require("./parts/keys")
local looks = require("./parts/looks")
local panel = require("./parts/menu_panel")
local props = require("./parts/props")

export type Item = panel.Item
export type Props = {
	items: Live<panel.Items>,
	disabled: Live<boolean>?,
	id: string?,
	label: Live<string>?,
	style: Styles?,
	[number]: Child,
}

local function build(given: Props): Child
	local items = props.get(given.items, {} :: { any })
	local open, start = ui.state(false), nil :: ("first" | "last")?
	local id = given.id or props.id()

	ui.effect(function()
		panel.visit(items(), function(item: Item, is_disabled: () -> boolean)
			if item.shortcut and not is_disabled() then
				ui.shortcut(item.shortcut, function()
					open(false)
					panel.run(item)
				end, id)
			end
		end)
	end)

	local function show(at: ("first" | "last")?): boolean
		start = at
		open(true)
		return true
	end

	return ui.column { shrink = 0,
		ui.button { id = id, label = given.label, disabled = given.disabled, expanded = open, style = given.style,
			on_click = function()
				return show(if ui.device() == "pointer" or ui.device() == "touch" then nil else "first")
			end,
			on_key = function(key: string)
				local is_arrow = key == "ArrowDown" or key == "ArrowUp"
				return is_arrow and not keys.is_pad() and show(if key == "ArrowUp" then "last" else "first")
			end,
			props.children(given),
			ui.row { mx = -3, color = ui.theme.muted, looks.down },
		},
		ui.show(open, function()
			return panel.build {
				items = items(),
				label = given.label or (if type(given[1]) == "string" then given[1] else nil),
				start = start,
				close = function() open(false) end,
				style = { side = "bottom", offset = 4 },
			}
		end),
	}
end

return function(given: Props): Node
	props.check("menu", given, { items = "table|function", disabled = "boolean|function?", children = "?" })
	return props.mounted(build, given)
end
