--!strict
-- The frame that each of the seven tasks sits in.

return function(title: string, width: number, content: { Child }): Node
	return ui.column { p = 24, align = "center", justify = "center", bg = ui.theme.control,
		ui.column { w = width, max_w = "100%", p = 20, gap = 14, rounded = 14, bg = ui.theme.surface, shadow = { y = 6, blur = 24, color = "#0002" },
			ui.text { title, text_size = 18, weight = 700, role = "heading" },
			content,
		},
	}
end
