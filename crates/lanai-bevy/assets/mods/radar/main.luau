--!strict
-- A mod that behaves. Click it to change its range.
local host = require("@host")

local RADIUS, RANGES = 100, { 800, 400, 200 }

return function()
	local setting, angle = ui.state(1, "setting"), ui.state(0)
	local function range() return RANGES[setting()] end
	task.spawn(function()
		while true do
			angle((angle() + 120 * task.wait()) % 360)
		end
	end)

	local function blips()
		local chart, dots = host.chart(), {}
		for _, at in chart.crystals do
			local x, y = (at[1] - chart.ship[1]) * RADIUS / range(), (chart.ship[2] - at[2]) * RADIUS / range()
			if x * x + y * y < (RADIUS - 6) ^ 2 then
				table.insert(dots, { key = #dots + 1, x = math.round(x), y = math.round(y) })
			end
		end
		return dots
	end
	local function Ring(radius: number)
		return ui.row { position = "absolute", left = RADIUS - radius, top = RADIUS - radius, w = 2 * radius,
			h = 2 * radius, rounded = radius, border = 1, border_color = "#27566b" }
	end

	return ui.column { px = 16, py = 12, gap = 12, rounded = 14, bg = "#0d1330f0", border = 1, border_color = "#2c3868",
		font = "Inter", text_size = 11, weight = 600, color = "#93a1c6", id = "radar", label = "Range", cursor = "pointer",
		on_click = function() setting(setting() % #RANGES + 1) end,
		ui.row { justify = "between",
			ui.text { "RADAR", letter_spacing = 1.5 },
			ui.text { function() return `{range()} km` end },
		},
		ui.row { w = 2 * RADIUS, h = 2 * RADIUS, align_self = "center", rounded = RADIUS, bg = "#0a2233",
			ui.row { grow = 1, rounded = RADIUS, id = "sweep", rotate = angle,
				bg = { kind = "conic", stops = { "#5eead400", { color = "#5eead400", offset = 0.7 }, "#5eead480" } } },
			Ring(RADIUS), Ring(RADIUS * 0.66), Ring(RADIUS * 0.33),
			ui.each(blips, "key", function(dot: () -> { key: number, x: number, y: number })
				return ui.row { position = "absolute", left = RADIUS - 3, top = RADIUS - 3, w = 6, h = 6, rounded = 3,
					bg = "#5eead4", translate_x = function() return dot().x end, translate_y = function() return dot().y end }
			end),
			ui.row { position = "absolute", left = RADIUS - 3, top = RADIUS - 3, w = 6, h = 6, rounded = 3, bg = "white" },
		},
	}
end
