--!strict
-- A spreadsheet of A0 to Z99. Each cell's value is a memo, so an edit recomputes only what depends on it.
local Card = require("./card")
local evaluate = require("./formula")

type Cell = { source: State<string>, value: () -> string | number }

local SAMPLE: { [string]: string } = {
	A0 = "Item", B0 = "Price", C0 = "Count", D0 = "Total",
	A1 = "Rope", B1 = "4.5", C1 = "4", D1 = "=B1*C1",
	A2 = "Lantern", B2 = "12", C2 = "2", D2 = "=B2*C2",
	A3 = "Sum", D3 = "=SUM(D1:D2)",
}
local COLUMNS = string.split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "")
local BOX: Style = { w = 90, h = 28, px = 6, py = 4, shrink = 0 }

return function()
	local cells: { [string]: Cell } = {}
	local function number_in(name: string): number
		return tonumber((cells[name] or error("no such cell", 0)).value()) or 0
	end
	local rows: { { index: number } } = {}
	for row = 0, 99 do
		table.insert(rows, { index = row })
		for _, column in COLUMNS do
			local source = ui.state(SAMPLE[column .. row] or "", column .. row)
			local function value(): string | number
				return if string.sub(source(), 1, 1) == "=" then evaluate(string.sub(source(), 2), number_in) else source()
			end
			cells[column .. row] = { source = source, value = ui.memo(value) }
		end
	end
	local editing = ui.state("")

	local function Cell(name: string)
		local cell = cells[name]
		local function shown(): string | number
			local ok, value = pcall(cell.value)
			return if ok then value elseif string.find(tostring(value), "cycle") then "#CYCLE" else "#ERROR"
		end
		local function commit(text: string)
			cell.source(text)
			editing("")
		end
		return ui.show(function() return editing() == name end, function()
			local draft = ui.state(cell.source())
			return ui.input { label = name, value = draft, style = BOX, rounded = 0, autofocus = true,
				on_submit = commit, on_blur = function() cell.source(draft()) end,
			}
		end, function()
			return ui.text { shown, id = name, style = BOX, max_lines = 1, bg = ui.theme.surface, cursor = "cell",
				text_align = function(): "start" | "end" return if tonumber(shown()) then "end" else "start" end,
				on_click = function() editing(name) end,
			}
		end)
	end
	local function Row(heading: string, make: (column: string) -> Node): Node
		local line = { ui.text { heading, style = { BOX, { w = 36 } }, bg = ui.theme.control, color = ui.theme.muted } }
		for _, column in COLUMNS do
			table.insert(line, make(column))
		end
		return ui.row { gap = 1, pb = 1, line }
	end

	return Card("Cells", 720, {
		ui.scroll { h = 420, border = 1, border_color = ui.theme.border, rounded = 6, text_size = 13,
			ui.column { w = 37 + 91 * #COLUMNS, h = "100%", bg = ui.theme.border,
				Row("", function(column)
					return ui.text { column, style = BOX, text_align = "center", bg = ui.theme.control, color = ui.theme.muted }
				end),
				ui.list { id = "sheet", grow = 1, items = rows, key = "index",
					row = function(row: () -> { index: number })
						return Row(tostring(row().index), function(column: string) return Cell(column .. row().index) end)
					end,
				},
			},
		},
	})
end
