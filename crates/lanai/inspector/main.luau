--!strict
-- The inspector. It has the whole viewport, and the script that it inspects is drawn under its clear part.

local kit = require("@lanai/kit")
local console = require("./console")
local parts = require("./parts")
local subject = require("./subject")

local Frames, Marks, Nodes, States = require("./frames"), require("./marks"), require("./nodes"), require("./states")

local WIDTH, HEIGHT, ZOOM = 360, 280, 0.875
local PICK = "M6 13.5 H3.5 Q2.5 13.5 2.5 12.5 V3.5 Q2.5 2.5 3.5 2.5 H12.5 Q13.5 2.5 13.5 3.5 V6 M7.5 7.5 L14 9.8 L11 11 L9.8 14 Z"
local BELOW, BESIDE = "M2.5 2.5 H13.5 V13.5 H2.5 Z M2.5 9.5 H13.5", "M2.5 2.5 H13.5 V13.5 H2.5 Z M9.5 2.5 V13.5"
local CLOSE = "M4 4 L12 12 M12 4 L4 12"

local theme, is_picking = ui.theme, parts.is_picking
local page, is_below = ui.state("Nodes"), ui.state(ui.viewport().h > ui.viewport().w)
-- The panel's width and its height, which stay as the viewport changes.
local width, height = ui.state(WIDTH), ui.state(HEIGHT)

ui.effect(function()
	if is_picking() then
		page("Nodes")
	end
end)

local function Panel(below: boolean): Node
	local function console_label(): string
		return if console.errors() > 0 then `Console ({math.min(console.errors(), 99)})` else "Console"
	end
	return ui.column { role = "region", label = "Inspector", grow = 1, min_h = 0, zoom = ZOOM, bg = theme.surface,
		color = theme.text, font = theme.font,
		kit.tabs { label = "Pages", value = page, style = { grow = 1, gap = 0 }, on_change = function() is_picking(false) end, options = {
			{ value = "Nodes", content = function() return Nodes(below) end },
			{ value = "States", content = States },
			{ value = "Console", label = console_label, content = console.Page },
			{ value = "Frames", content = Frames },
		} },
		ui.row { position = "absolute", top = 3, right = 3, bg = theme.surface,
			parts.Tool("Pick a node", PICK, function() is_picking(not is_picking()) end, is_picking),
			parts.Tool(if below then "Move to the side" else "Move to the foot", if below then BESIDE else BELOW, function()
				is_below(not below)
			end),
			parts.Tool("Close", CLOSE, subject.close),
		},
	}
end

local function Docked(below: boolean): Node
	local length = if below then height else width
	local function total(): number
		return if below then ui.viewport().h else ui.viewport().w
	end
	return kit.split { label = "The inspector's edge", vertical = below, min = 40,
		value = function() return math.max(total() - length(), total() // 3, 1) end,
		on_change = function(clear: number) length(total() - clear) end,
		ui.column { id = "clear", grow = 1, Marks() },
		Panel(below),
	}
end

ui.shortcut("Escape", function() is_picking(false) end)

return ui.theme:provide(kit.themes.dark, function()
	return ui.show(is_below, function() return Docked(true) end, function() return Docked(false) end)
end)
