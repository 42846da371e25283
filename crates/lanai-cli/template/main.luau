--!strict
local kit = require("@lanai/kit")

local function App()
	-- A state with a name keeps its value when this file is saved.
	local count, dark = ui.state(0, "count"), ui.state(false, "dark")

	-- A function is live: it runs again when a state that it read changes.
	local function theme(): Theme
		return if dark() then kit.themes.dark else kit.themes.light
	end

	return ui.theme:provide(theme, function()
		return ui.column { gap = 16, align = "center", justify = "center", bg = ui.theme.background,
			ui.text { "Hello, Lanai", text_size = 28, weight = 700 },
			ui.text { function() return `Clicks: {count()}` end, color = ui.theme.muted },
			ui.button { "Click me", primary = true, on_click = function() count(count() + 1) end },
			kit.switch { "Dark theme", value = dark },
		}
	end)
end

return App
