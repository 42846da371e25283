--!strict
-- benches/scripts/table_bench.luau, in the peer's API. Each operation is a command, so no click is counted.
local N = 1000

type Row = { id: number, label: string }

local SIZES = { "tiny", "narrow", "broad", "towering", "modest", "endless", "compact" }
local COLOURS = { "amber", "teal", "crimson", "olive", "violet", "ivory", "slate", "coral", "navy" }
local THINGS = { "kettle", "lantern", "bicycle", "notebook", "harbour", "violin", "ladder", "orchard" }

local rows, selected = ui.state("rows", {} :: { Row }), ui.state("selected", 0)
local last_id = 0

local function with_more(list: { Row }, count: number): { Row }
	for _ = 1, count do
		last_id += 1
		local label = `{SIZES[math.random(#SIZES)]} {COLOURS[math.random(#COLOURS)]} {THINGS[math.random(#THINGS)]}`
		table.insert(list, { id = last_id, label = label })
	end
	return list
end

local function update_every_tenth()
	local list = rows:peek()
	for i = 1, #list, 10 do
		rows:set_key({ i, "label" }, list[i].label .. " !!!")
	end
end

local function swap()
	local list = table.clone(rows:peek())
	list[2], list[#list - 1] = list[#list - 1], list[2]
	rows:set(list)
end

local function remove(id: number)
	local list = table.clone(rows:peek())
	for index, row in list do
		if row.id == id then
			table.remove(list, index)
			break
		end
	end
	rows:set(list)
end

local function table_row(item: Row, _: number, row: any)
	local id = item.id
	return ui.row {
		px = 8, py = 6, gap = 8,
		bg = function() return if selected:get() == id then "#f2dede" else nil end,
		ui.text { tostring(id), w = 80 },
		ui.text { function() return row:get().label end, w = 400, on_click = function() selected:set(id) end },
		ui.text { "×", on_click = function() remove(id) end },
	}
end

ui.command { id = "select", run = function() selected:set(rows:peek()[2].id) end }
ui.command { id = "remove", run = function() remove(rows:peek()[1].id) end }

local function button(id: string, run: () -> ())
	ui.command { id = id, run = run }
	return ui.button { id, on_click = run }
end

return ui.column {
	w = 1200, h = 900, p = 16, gap = 16,
	ui.row {
		gap = 8,
		button("create", function() rows:set(with_more({}, N)) end),
		button("create_many", function() rows:set(with_more({}, 10 * N)) end),
		button("append", function() rows:set(with_more(table.clone(rows:peek()), N)) end),
		button("update", update_every_tenth),
		button("swap", swap),
		button("clear", function() rows:set({}) end),
	},
	ui.scroll { grow = 1, ui.each(rows, table_row, { key = function(row: Row) return row.id end }) },
}
