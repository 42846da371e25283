--!strict
local host = require("@host")

local TEAL, MUTED = "#5eead4", "#8fc7c6"

local function Offer(name: string, title: string)
	local function part(): { level: number, price: number? } return host.hold()[name] end
	local pips = {}
	for level = 1, 5 do
		pips[level] = ui.row { w = 20, h = 5, rounded = 2, transition = 0.3,
			bg = function() return if part().level >= level then TEAL else "#1d4a57" end }
	end
	return ui.row { align = "center", justify = "between",
		ui.column { gap = 6, ui.text { title, weight = 600, text_size = 15 }, ui.row { gap = 3, pips } },
		ui.button { id = name, w = 104, rounded = 8, border = 0, bg = TEAL, color = "#06262e", weight = 700,
			hovered = { bg = "#a7f7ea" }, pressed = { bg = "#2aa897" },
			function() return if part().price then `Buy for {part().price}` else "Best" end,
			disabled = function() return host.hold().crystals < (part().price or math.huge) end,
			on_click = function() host.buy(name) end,
		},
	}
end

return ui.column { p = 10, font = "Inter", color = "#e6fffb",
	ui.column { grow = 1, p = 16, justify = "between", rounded = 14, border = 1.5, border_color = "#3fb8ab",
		bg = { stops = { "#0c3542f2", "#08202ef2" } }, shadow = { blur = 10, color = "#5eead440" },
		ui.text { "KEPLER DOCK", text_size = 11, weight = 600, letter_spacing = 1.5, color = MUTED },
		Offer("engine", "Engine"),
		Offer("magnet", "Magnet"),
	},
}
