--!strict
task.delay(1, function()
	while true do end
end)

return ui.column { p = 16, ui.text { "Thinking…", text_size = 22 } }
