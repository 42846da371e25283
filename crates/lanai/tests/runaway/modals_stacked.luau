-- expect: Steps
local nodes = {}
for i = 1, 50000 do
	nodes[i] = ui.overlay { modal = true, ui.button { i } }
end
return ui.column { nodes }
