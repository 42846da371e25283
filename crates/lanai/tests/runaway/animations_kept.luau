-- expect: Memory
local kept = {}
while true do
	table.insert(kept, ui.spring(1, { from = 0 }))
end
