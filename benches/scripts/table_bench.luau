--!strict
-- The table of js-framework-benchmark: keyed rows, and a button for each operation.
local N = 1000

type Row = { id: number, label: any }

local SIZES = { "tiny", "narrow", "broad", "towering", "modest", "endless", "compact" }
local COLOURS = { "amber", "teal", "crimson", "olive", "violet", "ivory", "slate", "coral", "navy" }
local THINGS = { "kettle", "lantern", "bicycle", "notebook", "harbour", "violin", "ladder", "orchard" }

local rows, selected = ui.state({} :: { Row }), ui.state(0)
local last_id = 0

local function with_more(list: { Row }, count: number): { Row }
	for _ = 1, count do
		last_id += 1
		local label = `{SIZES[math.random(#SIZES)]} {COLOURS[math.random(#COLOURS)]} {THINGS[math.random(#THINGS)]}`
		table.insert(list, { id = last_id, label = ui.state(label) })
	end
	return list
end

local function update_every_tenth()
	local list = rows()
	for i = 1, #list, 10 do
		list[i].label(list[i].label() .. " !!!")
	end
end

local function swap()
	local list = rows()
	list[2], list[#list - 1] = list[#list - 1], list[2]
	rows(list)
end

local function table_row(row: () -> Row, index: () -> number)
	local id = row().id
	local function remove()
		local list = rows()
		table.remove(list, index())
		rows(list)
	end
	return ui.row {
		px = 8, py = 6, gap = 8,
		bg = function() return if selected() == id then "#f2dede" else nil end,
		ui.text { id, w = 80 },
		ui.text { row().label, w = 400, on_click = function() selected(id) end },
		ui.text { "×", on_click = remove },
	}
end

local function button(id: string, on_click: () -> ())
	return ui.button { id, id = id, on_click = on_click }
end

return ui.column {
	p = 16, gap = 16,
	ui.row {
		gap = 8,
		button("create", function() rows(with_more({}, N)) end),
		button("create_many", function() rows(with_more({}, 10 * N)) end),
		button("append", function() rows(with_more(rows(), N)) end),
		button("update", update_every_tenth),
		button("swap", swap),
		button("clear", function() rows({}) end),
	},
	ui.scroll { id = "rows", ui.each(rows, "id", table_row) },
}
