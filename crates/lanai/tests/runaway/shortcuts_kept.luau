-- expect: Memory
while true do
	ui.shortcut("Mod+K", print)
end
