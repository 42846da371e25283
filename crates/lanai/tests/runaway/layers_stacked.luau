-- expect: Paint
local nodes = {}
for i = 1, 20000 do
	nodes[i] = ui.row { position = "absolute", w = 800, h = 600, opacity = 0.5, bg = "red", "a" }
end
return ui.column { nodes }
