--!strict
-- How many trees there are of each height. It fills whatever box it is given.

local survey = require("./survey")

local METRES, LABEL_EVERY = 30, 5

return function(trees: () -> { survey.Tree }, marked: () -> survey.Tree?): Node
	local function bar_of(tree: survey.Tree): number
		return math.min(math.floor(tree.height) + 1, METRES)
	end
	local counts = ui.memo(function(): { number }
		local all = table.create(METRES, 0)
		for _, tree in trees() do
			all[bar_of(tree)] += 1
		end
		return all
	end)

	local function draw(w: number, h: number): { Path }
		local theme, tree, paths = ui.theme(), marked(), {} :: { Path }
		local most, pitch = math.max(1, table.unpack(counts())), w / METRES
		for line = 0, 3 do
			paths[#paths + 1] = { d = `M0 {math.round(line * (h - 1) / 3) + 0.5} H{w}`, stroke = theme.control }
		end
		for bar, count in counts() do
			local is_marked = tree ~= nil and bar_of(tree) == bar
			paths[#paths + 1] = {
				d = `M{(bar - 0.92) * pitch} {h} v{-h * count / most} h{0.84 * pitch} V{h} Z`,
				fill = if is_marked then theme.text else theme.accent,
			}
		end
		return paths
	end

	local labels: { Node } = {}
	for metres = 0, METRES - 1, LABEL_EVERY do
		table.insert(labels, ui.text { `{metres} m`, grow = 1, basis = 0 })
	end
	return ui.column { grow = 1, min_h = 0, p = 16, gap = 8, bg = ui.theme.surface,
		ui.text { "Trees by height", role = "heading", weight = 600 },
		ui.canvas { id = "chart", label = "Trees by height", grow = 1, draw = draw },
		ui.row { text_size = 12, color = ui.theme.muted, labels },
	}
end
