-- expect: Steps
local node = ui.text { "a b c" }
for _ = 1, 120 do
	node = ui.grid { columns = table.create(9000, "auto"), align = "baseline", node, "x" }
end
return node
