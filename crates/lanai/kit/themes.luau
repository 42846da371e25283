--!strict
-- The kit's look: two whole themes, in Inter.

local light: Theme = {
	background = "#f7f8fa",
	surface = "#ffffff",
	control = "#f0f2f5",
	border = "#dcdfe5",
	text = "#191c23",
	muted = "#626a7a",
	accent = "#3a5ee6",
	on_accent = "#ffffff",
	danger = "#cf2f35",
	radius = 7,
	font = "Inter",
}

local dark: Theme = {
	background = "#111318",
	surface = "#1a1d24",
	control = "#272b35",
	border = "#343946",
	text = "#e9ebf0",
	muted = "#99a1b2",
	accent = "#7c9bff",
	on_accent = "#0e1220",
	danger = "#ff7b7b",
	radius = 7,
	font = "Inter",
}

return { light = light, dark = dark }
