--!strict
local elapsed = ui.state(0)
task.spawn(function()
	while true do
		local passed = task.wait(0.1)
		elapsed(elapsed() + passed)
	end
end)

return ui.column { p = 16, gap = 12,
	ui.text { function() return string.format("%.1f s", elapsed()) end, text_size = 22 },
	ui.button { "Reset", on_click = function() elapsed(0) end },
}
