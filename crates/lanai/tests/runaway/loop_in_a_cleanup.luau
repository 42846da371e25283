-- expect: Steps
local open = ui.state(true)
task.defer(open, false)
return ui.show(open, function()
	ui.cleanup(function() while true do end end)
end)
