--!strict
-- A virtual list of rows of one height, with a cursor. Focus stays on one node, whose `active_descendant` is the
-- row at the cursor, so that nothing is lost when that row is unmounted.

local rows = {}

rows.HEIGHT = 32

export type View = {
	-- The props that the list needs.
	style: any,
	width: () -> number,
	-- How many rows PageUp and PageDown move by.
	page: () -> number,
	-- Scrolls as little as will show a row, and the part of it between two distances from its start.
	reveal: (index: number, from: number?, to: number?) -> (),
}

local function nearest(offset: number, length: number, from: number, to: number): number
	return math.min(math.max(offset, to - length), from)
end

-- `covered` is how much of the list's height its header and padding take.
function rows.view(id: string, covered: number): View
	local width, height, x, y = ui.state(0), 0, 0, 0
	return {
		width = width,
		style = {
			id = id,
			on_resize = function(w: number, h: number)
				height = h - covered
				width(w)
			end,
			on_scroll = function(new_x: number, new_y: number)
				x, y = new_x, new_y
			end,
		},
		page = function(): number
			return math.max(height // rows.HEIGHT - 1, 1)
		end,
		reveal = function(index: number, from: number?, to: number?)
			y = if index > 0 then nearest(y, height, (index - 1) * rows.HEIGHT, index * rows.HEIGHT) else y
			x = if from and to then nearest(x, width(), from, to) else x
			ui.scroll_to(id, { x = x, y = y })
		end,
	}
end

-- A row can be clicked, but hands focus to the node with this id.
function rows.style(id: string): any
	return {
		h = rows.HEIGHT,
		align = "center",
		focusable = false,
		on_focus = function()
			ui.focus(id)
		end,
	}
end

return rows
