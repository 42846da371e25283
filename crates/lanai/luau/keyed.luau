--!strict
-- Keeps one mounted row for each key of a list, through inserts, removals and moves.

local graph = require("./graph")
local mount = require("./mount")
local native = require("./native")
local reactive = require("./reactive")
local scope = require("./scope")

export type Row = mount.Built & { key: any, item: graph.Source, index: graph.Source, placed: number }

export type Rows = {
	parent: native.Id,
	key: any,
	build: any,
	-- In the order that they are mounted.
	list: { Row },
	by_key: { [any]: Row },
	updates: number,
}

local keyed = {}

-- The rows end with the current scope.
function keyed.new(parent: native.Id, key: any, build: any): Rows
	local rows: Rows = { parent = parent, key = key, build = build, list = {}, by_key = {}, updates = 0 }
	scope.cleanup(function()
		for i = #rows.list, 1, -1 do
			scope.dispose(rows.list[i])
		end
	end)
	return rows
end

-- For each getter of a host's list, a way to read it that leaves changes of one item to `replace_item`.
keyed.feeds = {} :: { [any]: (Rows) -> { any } }

-- Gives a row its item's new value. Fails if the key may have changed.
function keyed.replace_item(rows: Rows, old: any, item: any): boolean
	local field = rows.key
	if type(field) ~= "string" or type(old) ~= "table" or type(item) ~= "table" then
		return false
	end
	local key = rawget(item, field)
	if not rawequal(key, rawget(old, field)) then
		return false
	end
	local row = rows.by_key[key]
	if row and row.node then
		reactive.assign(row.item, item)
	end
	return not row or row.node ~= nil
end

function keyed.read_items(rows: Rows, source: any): { any }
	local feed = keyed.feeds[source]
	local items = if feed then feed(rows) elseif type(source) == "function" then (source :: any)() else source
	if items ~= nil and type(items) ~= "table" then
		native.fail(rows.parent, `the items of a list must be an array, not a {typeof(items)}`)
	elseif items and #items == 0 and type((next(items))) == "string" and items.n ~= 0 then -- `table.pack()` has `n`.
		native.fail(rows.parent, "the items of a list must be an array, not a table with names as its keys")
	end
	return items or {}
end

function keyed.key_of(rows: Rows, items: { any }, index: number): any
	local item, field = items[index], rows.key
	local key
	if type(field) == "function" then
		key = (field :: any)(item)
	elseif type(item) == "table" or type(item) == "userdata" then
		key = (item :: any)[field]
	else
		native.fail(rows.parent, `item {index} is a {typeof(item)}, so it has no field '{field}': give a function as the key`)
	end
	if key == nil or key ~= key then
		native.fail(rows.parent, `item {index} has no key{if type(field) == "string" then `: its '{field}' is {key}` else ""}`)
	end
	return key
end

-- Every key is read and checked before anything changes, so a bad list leaves the last good rows.
local function read_keys(rows: Rows, items: { any }, indices: { number }?): ({ any }, { [any]: number })
	local count = #(indices or items)
	local keys, index_of = table.create(count), {}
	for i = 1, count do
		local index = if indices then indices[i] else i
		local key = keyed.key_of(rows, items, index)
		if index_of[key] then
			native.fail(rows.parent, `duplicate key '{key}': items {index_of[key]} and {index} both have it`)
		end
		keys[i], index_of[key] = key, index
	end
	return keys, index_of
end

local function remove_absent(rows: Rows, index_of: { [any]: number }): { Row }
	local standing = {}
	for _, row in rows.list do
		if index_of[row.key] == nil then
			rows.by_key[row.key] = nil
			mount.remove(row)
		elseif row.node then
			table.insert(standing, row)
		end
	end
	return standing
end

-- Shows the items at `indices`, or all of them. It runs inside the effect that owns the rows.
function keyed.update(rows: Rows, items: { any }, indices: { number }?)
	local keys, index_of = read_keys(rows, items, indices)
	local standing = remove_absent(rows, index_of)
	local list: { Row }, cursor = table.create(#keys) :: any, 1
	rows.list = list
	rows.updates += 1
	local update = rows.updates

	for i, key in keys do
		local index, row = index_of[key], rows.by_key[key]
		while standing[cursor] and standing[cursor].placed == update do
			cursor += 1
		end
		if row and row == standing[cursor + 1] then
			-- Stepping over one row makes a swap, or a move to the end, cost two moves at most.
			cursor += 1
		end
		local follower = standing[cursor]

		if row and (row.node or graph.same(row.item.value, items[index])) then
			reactive.assign(row.item, items[index])
			reactive.assign(row.index, index)
			if row.node and row ~= follower then
				native.move(row.node, follower and follower.node)
			end
		else
			-- A row whose builder failed is tried again when its item changes.
			local item_cell, index_cell = graph.cell(items[index]), graph.cell(index)
			row = { parent = scope.current.owner, key = key, item = item_cell, index = index_cell } :: any
			rows.by_key[key] = row
			mount.build(row, rows.parent, follower and follower.node, rows.build, reactive.getter(item_cell), reactive.getter(index_cell))
		end
		row.placed = update
		list[i] = row
	end
end

return keyed
