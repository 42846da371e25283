--!strict
-- What the panel's pages share: their state, their pace and their looks.

local subject = require("./subject")

local REFRESH = 0.1

local theme = ui.theme
local parts = {}

parts.NONE = 0
-- The node that is being shown, and whether the pointer chooses it.
parts.chosen = ui.state(parts.NONE)
parts.is_picking = ui.state(true)
-- Whether its box is drawn, and what was repainted.
parts.is_marked = ui.state(false)
parts.shows_repaints = ui.state(false)

parts.colors = { name = "#8fd0ff", value = "#f2c98a", source = "#c9a8ff", warning = "#f2c14e" }

-- Follows `subject.tick`, a few times a second, so that an animation does not spend its time on the panel.
local version, is_waiting = ui.state(0), false
ui.effect(function()
	subject.tick()
	if not is_waiting then
		is_waiting = true
		task.detach(function()
			task.wait(REFRESH)
			is_waiting = false
			version(subject.tick())
		end)
	end
end)

-- A getter that asks again when the script has changed.
function parts.watch<T>(ask: () -> T): () -> T
	return ui.memo(function(): T
		version()
		return ask()
	end)
end

function parts.round(number: number): number
	return math.round(number * 10) / 10 + 0
end

function parts.Heading(text: string): Node
	return ui.text { text, role = "heading", mt = 12, mb = 3, text_size = 12, weight = 600, color = theme.muted }
end

function parts.Note(text: string): Node
	return ui.text { text, p = 12, color = theme.muted }
end

function parts.Tool(label: string, d: string, on_click: () -> (), is_on: (() -> boolean)?): Node
	local path: Path = { d = d, stroke = "currentColor", stroke_width = 1.5, stroke_linecap = "round", stroke_linejoin = "round" }
	return ui.button { label = label, checked = is_on, on_click = on_click, p = 6, border = 0,
		bg = function() return if is_on and is_on() then theme.accent() .. "33" else "transparent" end,
		color = function() return if is_on and is_on() then theme.accent() else theme.muted() end,
		ui.canvas { w = 16, h = 16, paths = { path } },
	}
end

return parts
