-- expect: Memory
local kept = {}
return ui.text { function()
	while true do
		local state = ui.state(0)
		state()
		table.insert(kept, state)
	end
end }
