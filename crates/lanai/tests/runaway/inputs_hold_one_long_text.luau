-- expect: Memory
local long = string.rep("word ", 50000)
local nodes = {}
for i = 1, 5000 do
	nodes[i] = ui.input { value = long, multiline = true }
end
return ui.column { nodes }
