--!strict
-- The game's look: one nine-slice frame, one atlas of icons, and outlined text.

local kit = require("@lanai/kit")

local GOLD = "#f2c879"
local CELL = 64
local ATLAS: { [string]: number } = { strike = 0, flame = 1, frost = 2, mend = 3, health = 4, oil = 5 }

local theme = table.clone(kit.themes.dark)
theme.surface, theme.control, theme.border = "#191c38", "#282c52", "#454672"
theme.text, theme.muted, theme.accent, theme.radius = "#f5efe2", "#aba9c9", GOLD, 4

local frame: Background = { src = "art/panel.svg", slice = 16 }
local night: Background = { src = "art/night.svg", fit = "cover" }
local panel: Style = { bg = frame, p = 22, rounded = 0 }
local outlined: Style = { weight = 800, text_stroke = { width = 2, color = "#0d0d26" } }

local art = { theme = theme, night = night, panel = panel, outlined = outlined }

function art.Icon(name: string, size: number): Node
	return ui.image { src = "art/icons.svg", source = { x = ATLAS[name] * CELL, y = 0, w = CELL, h = CELL },
		w = size, h = size, shrink = 0 }
end

function art.Heading(text: () -> string): Node
	return ui.text { text, role = "heading", text_size = 22, weight = 700, color = GOLD }
end

function art.Button(text: () -> string, style: any): Node
	local lit: Style = { color = GOLD, scale = 1.04 }
	return ui.row { role = "button", style = { art.panel, { py = 14 }, style }, shrink = 0, justify = "center", cursor = "pointer",
		text_size = 18, weight = 600, transition = 0.12, hovered = lit, focused = lit,
		ui.text { text },
	}
end

return art
