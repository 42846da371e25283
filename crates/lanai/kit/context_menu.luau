--!strict
-- A column that opens a menu on a right click, a long touch, the Menu key or Shift+F10.

local panel = require("./parts/menu_panel")
local props = require("./parts/props")

export type Props = {
	items: Live<panel.Items>,
	id: string?,
	label: Live<string>?,
	style: Styles?,
	[number]: Child,
}

type Point = { x: number, y: number }

local function build(given: Props): Child
	-- Empty while the menu is shut. Each opening is a new key, so it builds a new menu.
	local points = ui.state({} :: { Point })

	local function menu(point: () -> Point): Child
		local items = props.read(given.items) or {}
		panel.visit(items, function(_item, _is_disabled) end)
		-- Anchored to a point of the column, it scrolls and zooms with it.
		return #items > 0 and ui.row { position = "absolute", left = point().x, top = point().y, w = 1, h = 1,
			panel.build {
				items = items,
				label = given.label,
				start = if ui.device() == "pointer" or ui.device() == "touch" then nil else "first",
				close = function() points({}) end,
				style = { side = "bottom" },
			},
		}
	end

	return ui.column { id = given.id, style = given.style,
		on_context_menu = function(x: number, y: number)
			points({ { x = x, y = y } })
			return true
		end,
		props.children(given),
		ui.each(points, function(point: Point) return point end, menu),
	}
end

return function(given: Props): Node
	props.check("context_menu", given, { items = "table|function", children = "?" })
	return props.mounted(build, given)
end
