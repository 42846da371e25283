--!strict
-- A mod that burns time: it runs its whole model again in every frame that it gets.

local function model(day: number): number
	local x = 0.1 + day % 7 / 10
	for _ = 1, 1_000_000 do
		x = 3.9 * x * (1 - x)
	end
	return x
end

return function()
	local runs, bars = ui.state(0), {}
	for day = 1, 14 do
		bars[day] = ui.state(0.2 + day * 5 % 7 / 10)
	end
	task.spawn(function()
		while true do
			task.wait()
			bars[runs() % #bars + 1](model(runs()))
			runs(runs() + 1)
		end
	end)

	local chart = {}
	for day, height in bars do
		chart[day] = ui.row { grow = 1, rounded = 3, bg = { stops = { "#fbbf54", "#c2577a" } },
			h = function() return 8 + 56 * height() end }
	end
	return ui.column { px = 16, py = 12, gap = 12, rounded = 14, bg = "#0d1330f0", border = 1, border_color = "#2c3868",
		font = "Inter", text_size = 11, weight = 600, color = "#93a1c6",
		ui.row { justify = "between",
			ui.text { "STORM FORECAST", letter_spacing = 1.5 },
			ui.text { function() return `run {runs()}` end },
		},
		ui.row { grow = 1, gap = 4, align = "end", chart },
	}
end
