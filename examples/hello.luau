--!strict
local count = ui.state(0, "count")

return ui.column { gap = 12, align = "center", justify = "center",
	ui.text { "Hello, Lanai", text_size = 26, weight = 700 },
	ui.text { function() return `Clicked {count()} times` end },
	ui.button { "Click me", primary = true, on_click = function() count(count() + 1) end },
}
