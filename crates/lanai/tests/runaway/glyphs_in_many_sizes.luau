-- expect: Paint
local nodes = {}
for i = 1, 20000 do
	nodes[i] = ui.text { "Wagmg@", position = "absolute", text_size = 200 + i / 50, rotate = i }
end
return ui.column { nodes }
