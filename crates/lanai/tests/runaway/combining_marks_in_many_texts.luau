-- expect: Steps
local marks = "a" .. string.rep("\u{301}\u{5d0}", 60000)
local nodes = {}
for i = 1, 5000 do
	nodes[i] = ui.text { marks, i }
end
return ui.column { nodes }
