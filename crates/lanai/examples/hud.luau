--!strict
local host = require("@host")

return ui.theme:provide(ui.themes.dark, function()
	return ui.row { p = 16, align = "start", justify = "between",
		ui.column { w = 220, p = 14, gap = 10, rounded = 12, bg = "#10151fd0",
			ui.text { function() return `Health {host.health()}` end, weight = 700 },
			ui.progress { label = "Health", value = ui.spring(host.health :: () -> number), max = 100 },
			ui.button { "Drink a potion", autofocus = true, on_click = function() host.heal(25) end },
		},
		ui.custom { name = "map", label = "Map", rounded = 48, clip = true, border = 2, border_color = "white" },
	}
end)
