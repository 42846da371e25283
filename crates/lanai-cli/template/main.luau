--!strict

local function App()
	-- A state with a name keeps its value when this file is saved.
	local count = ui.state(0, "count")

	return ui.column { gap = 16, align = "center", justify = "center",
		ui.text { "Hello, Lanai", text_size = 28, weight = 700 },
		-- A function is live: it runs again when a state that it read changes.
		ui.text { function() return `Clicks: {count()}` end, color = ui.theme.muted },
		ui.button { "Click me", primary = true, on_click = function() count(count() + 1) end },
	}
end

return App
