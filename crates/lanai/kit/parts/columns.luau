--!strict
-- A table's columns: their widths, and the header that sorts and resizes them.

local looks = require("./looks")
local sorting = require("./sorting")

export type Column = {
	field: string,
	label: Live<string>,
	w: number?,
	align: ("start" | "center" | "end")?,
	cell: ((item: () -> any) -> Child)?,
	on_edit: ((item: any, text: string) -> ...any)?,
	[number]: never,
}

export type Widths = {
	of: { () -> number },
	total: () -> number,
	-- The distances of a column's edges from the start of a row.
	span: (index: number) -> (number, number),
	resize: (index: number, width: number) -> (),
}

export type Header = {
	columns: { Column },
	widths: Widths,
	-- The table's id, and what its cells' ids start with.
	id: string,
	prefix: string,
	sort: () -> sorting.Sort?,
	on_click: (index: number) -> (),
}

local LEAST, FLEXIBLE = 48, 120

local theme = ui.theme
local columns = {}

columns.HEADER_HEIGHT = 34

-- Columns with no width of their own share what the others leave.
function columns.widths(all: { Column }, room: () -> number): Widths
	local resized = ui.state({} :: { [number]: number })
	local share = ui.memo(function(): number
		local spare, count = room(), 0
		for _, column in all do
			spare -= column.w or 0
			count += if column.w then 0 else 1
		end
		return math.max(spare // math.max(count, 1), FLEXIBLE)
	end)
	local of: { () -> number } = {}
	for index, column in all do
		of[index] = ui.memo(function(): number
			return resized()[index] or column.w or share()
		end)
	end
	local function span(index: number): (number, number)
		local from = 0
		for before = 1, index - 1 do
			from += of[before]()
		end
		return from, from + of[index]()
	end
	return {
		of = of,
		span = span,
		total = ui.memo(function(): number
			return (select(2, span(#all)))
		end),
		resize = function(index: number, width: number)
			resized()[index] = math.max(math.round(width), LEAST)
			resized(resized())
		end,
	}
end

local function grip(header: Header, index: number): Node
	local dragged_to = 0
	return ui.row { w = 10, shrink = 0, py = 9, justify = "end", cursor = "col-resize",
		color = theme.border, hovered = { color = theme.accent },
		on_drag = function(_x: number, _y: number, dx: number, _dy: number, phase: DragPhase)
			local along = if ui.direction(header.id) == "rtl" then -dx else dx
			dragged_to = (if phase == "start" then header.widths.of[index]() else dragged_to) + along
			header.widths.resize(index, dragged_to)
			return true
		end,
		ui.row { w = 1, bg = "currentColor" },
	}
end

local function heading(header: Header, column: Column, index: number): Node
	local function order(): string?
		local sort = header.sort()
		return if not sort or sort.field ~= column.field then nil elseif sort.descending then "descending" else "ascending"
	end
	local function is(wanted: string): () -> boolean
		return function() return order() == wanted end
	end
	return ui.row { w = header.widths.of[index], shrink = 0,
		ui.row { id = `{header.prefix}:0:{index}`, role = "columnheader", description = order, focusable = false,
			grow = 1, min_w = 0, gap = 2, align = "center", justify = column.align, cursor = "pointer",
			color = function() return if order() then theme.text() else theme.muted() end,
			hovered = { color = theme.text },
			on_focus = function() ui.focus(header.id) end,
			on_click = function() header.on_click(index) end,
			-- With the grip at the other end, this lines the label up with its cells.
			ui.row { w = 8, shrink = 0 },
			ui.text { column.label, max_lines = 1 },
			ui.show(is("ascending"), function() return looks.ascending end),
			ui.show(is("descending"), function() return looks.descending end),
		},
		grip(header, index),
	}
end

function columns.header(header: Header): Node
	local headings: { Node } = {}
	for index, column in header.columns do
		headings[index] = heading(header, column, index)
	end
	return ui.row { role = "row", h = columns.HEADER_HEIGHT, min_w = header.widths.total, text_size = 12.5, weight = 600,
		bg = theme.surface, border_bottom = 1, border_color = theme.border,
		headings,
	}
end

return columns
