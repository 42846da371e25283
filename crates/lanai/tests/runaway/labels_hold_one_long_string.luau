-- expect: Memory
local long, kept = string.rep("x", 4096), {}
while true do
	table.insert(kept, ui.row { label = long, id = long })
end
