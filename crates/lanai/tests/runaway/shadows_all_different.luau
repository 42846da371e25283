-- expect: Paint
local nodes = {}
for i = 1, 20000 do
	nodes[i] = ui.row { position = "absolute", w = i % 700, h = 300, rounded = i % 90, shadow = { blur = 50 + i / 7 } }
end
return ui.column { nodes }
