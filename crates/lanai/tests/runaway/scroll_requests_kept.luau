-- expect: Memory
local id, position = string.rep("x", 4096), { y = 1 }
while true do
	ui.scroll_to(id, position)
end
