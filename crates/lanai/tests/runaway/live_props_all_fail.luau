-- expect: Steps
local nodes = {}
for i = 1, 200000 do
	nodes[i] = ui.row { w = function() error(string.rep("x", 100000)) end }
end
return ui.column { nodes }
