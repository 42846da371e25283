--!strict
-- The chart in docs/performance.md. Its scale is logarithmic.

local COLORS = { "#2f66e8", "#9db8f5" }

local function Bar(ratio: number, color: string)
	return ui.row { gap = 6, align = "center",
		ui.row { w = math.max(40 + 85 * math.log10(ratio), 2), h = 11, rounded = 3, bg = color },
		ui.text { `{ratio}x`, text_size = 10, line_height = 1.2 },
	}
end

local rows: { Node } = {}
for _, row in require("./ratios") do
	table.insert(rows, ui.text { row[1], text_align = "end" })
	table.insert(rows, ui.column { gap = 2, Bar(row[2], COLORS[1]), Bar(row[3], COLORS[2]) })
end

return ui.column { p = 16, gap = 12, text_size = 12,
	ui.text { text_size = 14, weight = 700,
		"The peer's cost over Lanai's, in ", ui.span { "instructions", color = COLORS[1] }, " and in ", ui.span { "time", color = "#7f9fe8" },
	},
	ui.grid { columns = { "auto", "1fr" }, gap_x = 12, gap_y = 11, align = "center", rows },
}
