--!strict
local server = require("./server")

local parts = {}

local ICONS = {
	menu = "M3 5 H15 M3 9 H15 M3 13 H15",
	search = "M12 12 L15.5 15.5 M13 8 A5 5 0 1 1 3 8 A5 5 0 1 1 13 8",
	send = "M9 14.5 V3.5 M4.5 8 L9 3.5 L13.5 8",
	hash = "M7.5 3 L6 15 M12.5 3 L11 15 M3.5 6.8 H15 M3 11.2 H14.5",
}

function parts.Icon(name: keyof<typeof(ICONS)>): Node
	return ui.canvas { w = 18, h = 18, shrink = 0, paths = {
		{ d = ICONS[name], stroke = "currentColor", stroke_width = 1.6, stroke_linecap = "round", stroke_linejoin = "round" },
	} }
end

function parts.Avatar(person: server.Person, size: number): Node
	local initials = string.gsub(person.name, "[%l ]", "")
	return ui.row { w = size, h = size, shrink = 0, rounded = size * 0.3, bg = person.color, align = "center", justify = "center",
		ui.text { initials, color = "white", weight = 600, text_size = size * 0.38 },
	}
end

return parts
