--!strict
-- Dots that fall and fade, back and forth for ever, each starting 2 ms after the one before.
local N = 1000

local SINE = { 0.37, 0, 0.63, 1 }

local function swing(from: number, to: number, delay: number): () -> number
	return ui.tween(to, {
		from = from, duration = 1, delay = delay, easing = SINE, iterations = math.huge, direction = "alternate",
	})
end

local dots = {}
for i = 1, N do
	local delay = (i - 1) * 0.002
	dots[i] = ui.row {
		position = "absolute", left = (i - 1) % 40 * 20, w = 6, h = 6, bg = "#58a6ff",
		translate_y = swing(0, 300, delay), opacity = swing(1, 0.2, delay),
	}
end
return ui.column { w = 1200, h = 900, dots }
