-- expect: Steps
local cells = {}
for i = 1, 2000 do
	cells[i] = ui.row { row_start = 1, col_span = 1 + i % 50, row_span = 50 }
end
return ui.grid { cells }
