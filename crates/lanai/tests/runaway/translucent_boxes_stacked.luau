-- expect: Paint
local nodes = {}
for i = 1, 50000 do
	nodes[i] = ui.row { position = "absolute", w = 800, h = 600, bg = "#0001" }
end
return ui.column { nodes }
