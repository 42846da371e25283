--!strict
-- A column of rows with two texts each.
local N = 20000

local rows = {}
for i = 1, N do
	rows[i] = ui.row {
		gap = 8, px = 12, py = 6, bg = "#1b2230", rounded = 6,
		ui.text { "Row " .. i, text_size = 13 },
		ui.text { tostring(i * 3) .. " MB", text_size = 12, color = "#8899aa" },
	}
end
return ui.column { w = 1200, gap = 4, rows }
