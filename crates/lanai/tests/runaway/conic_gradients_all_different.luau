-- expect: Steps
local nodes = {}
for i = 1, 5000 do
	nodes[i] = ui.row { position = "absolute", w = 800, h = 600, bg = { kind = "conic", angle = i / 20, stops = { "red", "#00f8" } } }
end
return ui.column { nodes }
