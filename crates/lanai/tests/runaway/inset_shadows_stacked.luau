-- expect: Memory
local shadows, nodes = table.create(16, { inset = true, blur = 300, color = "black" }), {}
for i = 1, 5000 do
	nodes[i] = ui.row { position = "absolute", w = 800, h = 600, shadow = shadows }
end
return ui.column { nodes }
