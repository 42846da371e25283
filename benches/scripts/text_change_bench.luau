--!strict
-- Each frame changes one text in view, and perhaps its width, among rows that take their size from their texts.
local N = 20000
local KIND = "other_width"

local count = ui.state(0)
task.delay(0.001, function()
	while true do
		count(count() + 1)
		task.wait()
	end
end)

local function counter(): string
	if KIND == "equal_width" then
		return `Changed {count() % 10} times`
	end
	return `Changed {count()} times{if count() % 2 == 0 then "" else "!"}`
end

local rows = {}
for i = 1, N do
	rows[i] = ui.row {
		gap = 8, px = 12, py = 6, bg = "#1b2230", rounded = 6,
		ui.text { if i == 1 then counter else "Row " .. i, text_size = 13 },
		ui.text { tostring(i * 3) .. " MB", text_size = 12, color = "#8899aa" },
	}
end
return ui.column { w = 1200, gap = 4, rows }
