-- expect: Steps
local wide = ui.row { table.create(5000, ui.row { on_click = print }) }
while true do
	ui.row { wide, on_click = print }
end
