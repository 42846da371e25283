-- expect: Steps
local nodes = {}
for i = 1, 100000 do
	nodes[i] = ui.text { "\u{10000}x", font = `family {i}, other {i}` }
end
return ui.column { nodes }
