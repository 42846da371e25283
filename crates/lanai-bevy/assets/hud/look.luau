--!strict
local muted = "#93a1c6"

return {
	text = "#eef2ff",
	muted = muted,
	teal = "#5eead4",
	gold = "#fbbf54",
	red = "#ff8f87",
	card = { w = 230, px = 16, py = 12, rounded = 14, bg = "#0d1330f0", border = 1, border_color = "#2c3868" },
	caption = { text_size = 11, weight = 600, letter_spacing = 1.5, color = muted },
}
