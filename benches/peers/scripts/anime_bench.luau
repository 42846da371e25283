--!strict
-- benches/scripts/anime_bench.luau, in the peer's API.
local N = 1000

local dots = {}
for i = 1, N do
	dots[i] = ui.div { class = "swinging", x = (i - 1) % 40 * 20, w = 6, h = 6, bg = "#58a6ff" }
end
anime.animate(".swinging", {
	duration = 1000, delay = anime.stagger(2), ease = "inOutSine", loop = true, alternate = true,
	y = 300, opacity = 0.2,
})
return ui.overlay { w = 1200, h = 900, dots }
