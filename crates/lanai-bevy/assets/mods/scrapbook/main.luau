--!strict
-- A mod that hoards memory: it keeps a picture of every frame, and never lets one go.

return function()
	local pictures, count = {}, ui.state(0)
	task.spawn(function()
		while true do
			task.wait()
			table.insert(pictures, buffer.create(128 * 1024))
			count(#pictures)
		end
	end)

	return ui.column { px = 16, py = 12, gap = 4, rounded = 14, bg = "#0d1330f0", border = 1, border_color = "#2c3868",
		font = "Inter", color = "#eef2ff",
		ui.text { "SCRAPBOOK", text_size = 11, weight = 600, letter_spacing = 1.5, color = "#93a1c6" },
		ui.text { function() return `{count()} pictures kept` end, text_size = 18, weight = 700 },
	}
end
