-- expect: Memory
local open = ui.state(true)
task.defer(function()
	while true do
		open(not open())
	end
end)
local rows = table.create(50, ui.row { exit = { opacity = 0 }, transition = 1e9 })
return ui.column { ui.show(open, function() return rows end) }
