--!strict
-- benches/scripts/text_change_bench.luau, in the peer's API.
local N = 20000
local KIND = "other_width"

local count = ui.state("count", 0)
ui.command {
	id = "step",
	run = function()
		count:set(count:peek() + 1)
	end,
}

local function counter(): string
	if KIND == "equal_width" then
		return `Changed {count:get() % 10} times`
	end
	return `Changed {count:get()} times{if count:get() % 2 == 0 then "" else "!"}`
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
