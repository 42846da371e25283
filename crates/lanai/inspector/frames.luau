--!strict
-- The time of each pass in the script's latest frames, and what they repainted.

local kit = require("@lanai/kit")
local parts = require("./parts")
local subject = require("./subject")

local BARS = 60
local PASSES = {
	{ name = "Script", color = "#f2c14e" },
	{ name = "Mount", color = "#ff8f70" },
	{ name = "Animation", color = "#ff8fd0" },
	{ name = "Layout", color = "#b79bff" },
	{ name = "Display list", color = "#6cb8ff" },
	{ name = "Paint", color = "#5fd39a" },
}

local theme = ui.theme

-- The milliseconds of the passes up to `last`, from `first`.
local function sum(sample: subject.Sample, first: number, last: number): number
	local total = 0
	for pass = first, last do
		total += sample.milliseconds[pass]
	end
	return total
end

-- Their last, mean and worst.
local function figures(samples: { subject.Sample }, first: number, last: number): { number }
	local latest, total, worst = 0, 0, 0
	for _, sample in samples do
		latest = sum(sample, first, last)
		total, worst = total + latest, math.max(worst, latest)
	end
	return { latest, total / math.max(#samples, 1), worst }
end

local function bars(samples: { subject.Sample }, w: number, h: number): { Path }
	local paths: { Path }, step, scale = {}, w / BARS, h / math.max(figures(samples, 1, #PASSES)[3], 1)
	for pass, look in PASSES do
		local d = { "M0 0" }
		for index, sample in samples do
			local x, top = w - (#samples - index + 1) * step, h - sum(sample, 1, pass) * scale
			table.insert(d, string.format("M%.1f %.1f h%.1f v%.1f H%.1f Z", x, top, step * 0.8, sample.milliseconds[pass] * scale, x))
		end
		paths[pass] = { d = table.concat(d), fill = look.color }
	end
	return paths
end

local function Line(name: string, color: string?, cell: (column: number) -> any): Node
	local cells: { Node } = {}
	for column = 1, 3 do
		cells[column] = ui.text { cell(column), w = 64, text_align = "end" }
	end
	return ui.row { py = 3, gap = 8, align = "center", font_features = "tnum",
		ui.row { w = 10, h = 10, rounded = 2, bg = color },
		ui.text { name, grow = 1 },
		cells,
	}
end

return function(): Node
	local frames = parts.watch(subject.frames)
	local function Figures(name: string, color: string?, first: number, last: number): Node
		return Line(name, color, function(column: number)
			return function() return string.format("%.2f", figures(frames().samples, first, last)[column]) end
		end)
	end
	local function repainted(): string
		local samples = frames().samples
		for index = #samples, 1, -1 do
			local box, round = samples[index].repainted, parts.round
			if box then
				return `Last repainted: {round(box[3])} × {round(box[4])} at {round(box[1])}, {round(box[2])}`
			end
		end
		return "Nothing has been repainted."
	end

	local lines: { Node } = {}
	for pass, look in PASSES do
		lines[pass] = Figures(look.name, look.color, pass, pass)
	end
	return ui.scroll { grow = 1, p = 12,
		ui.row { wrap = true, gap_x = 32, gap_y = 16,
			ui.column { grow = 1, basis = 320, min_w = 0, gap = 10,
				ui.canvas { label = "The time of each frame", h = 96, rounded = 4, bg = theme.background,
					draw = function(w: number, h: number) return bars(frames().samples, w, h) end },
				ui.text { function() return string.format("%d nodes, %.1f MiB", frames().nodes, frames().memory / 2 ^ 20) end },
				ui.text { repainted },
				kit.switch { "Outline what is repainted", value = parts.shows_repaints },
			},
			ui.column { grow = 1, basis = 320, min_w = 0,
				ui.column { color = theme.muted,
					Line("Milliseconds", nil, function(column: number) return ({ "Last", "Mean", "Worst" })[column] end),
				},
				lines,
				ui.column { weight = 600, border_top = 1, border_color = theme.border, Figures("Frame", nil, 1, #PASSES) },
				ui.text { "Paint includes this panel.", mt = 6, text_size = 12, color = theme.muted },
			},
		},
	}
end
