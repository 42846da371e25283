--!strict
-- Keeps one mounted row for each key of a list, through inserts, removals and moves.

local graph = require("./graph")
local mount = require("./mount")
local native = require("./native")
local reactive = require("./reactive")
local scope = require("./scope")

export type Row = mount.Built & {
	key: any,
	item: graph.Source,
	index: graph.Source,
	-- The update's stamp plus its index, as of the last update that had its key. Negative once that has moved it.
	seen: number,
}

export type Rows = {
	parent: native.Id,
	key: any,
	build: any,
	-- In the order that they are mounted.
	list: { Row },
	by_key: { [any]: Row },
	updates: number,
	-- Each update starts above the `seen` of every row.
	stamp: number,
	-- The rows of an update that has yet to check all its keys, or that failed to.
	unchecked: { Row }?,
}

local keyed = {}

-- The rows end with the current scope.
function keyed.new(parent: native.Id, key: any, build: any): Rows
	local rows: Rows = { parent = parent, key = key, build = build, list = {}, by_key = {}, updates = 0, stamp = 0 }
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
	return not row or row.node ~= false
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

-- It has no parent until it is built.
local function new_row(key: any, item: any, index: number, seen: number): Row
	local item_cell, index_cell = graph.cell(item), graph.cell(index)
	return { parent = false, key = key, item = item_cell, index = index_cell, seen = seen, node = false, owned = false, disposed = false } :: any
end

-- Finds or makes the row of each item, and counts those that it found. Every key is read and checked before
-- anything changes, so a bad list leaves the last good rows.
local function match_rows(rows: Rows, items: { any }, indices: { number }?, stamp: number): ({ Row }, number)
	local by_key, field, found = rows.by_key, rows.key, 0
	for _, row in rows.unchecked or {} :: { Row } do
		if not row.parent then
			by_key[row.key] = nil
		end
	end
	local count, is_named = #(indices or items), type(field) == "string"
	local list: { Row } = table.create(count) :: any
	rows.unchecked = list
	for i = 1, count do
		local index = if indices then indices[i] else i
		local item = items[index]
		local key = is_named and type(item) == "table" and item[field]
		if not key or key ~= key then
			key = keyed.key_of(rows, items, index)
		end
		local row = by_key[key]
		if not row then
			row = new_row(key, item, index, stamp + index)
			by_key[key] = row
		elseif row.seen > stamp then
			native.fail(rows.parent, `duplicate key '{key}': items {row.seen - stamp} and {index} both have it`)
		else
			row.seen = stamp + index
			found += 1
		end
		list[i] = row
	end
	rows.unchecked = nil
	return list, found
end

-- Removes the rows that an update has not seen, and gives the rest.
local function remove_absent(rows: Rows, stamp: number): { Row }
	local standing, count = table.create(#rows.list) :: { Row }, 0
	for _, row in rows.list do
		if row.seen > stamp then
			count += 1
			standing[count] = row
		else
			rows.by_key[row.key] = nil
			mount.remove(row)
		end
	end
	return standing
end

local function build(rows: Rows, row: Row, follower: Row?)
	row.parent = scope.current.owner
	mount.build(row, rows.parent, follower and follower.node, rows.build, graph.getter(row.item), graph.getter(row.index))
end

-- Shows the items at `indices`, or all of them. It runs inside the effect that owns the rows.
function keyed.update(rows: Rows, items: { any }, indices: { number }?)
	local stamp = rows.stamp
	rows.stamp += math.max(#items, if indices then indices[#indices] or 0 else 0)
	local list, found = match_rows(rows, items, indices, stamp)
	local standing = if found < #rows.list then remove_absent(rows, stamp) else rows.list
	local cursor, touch = 1, graph.touch
	rows.list = list
	rows.updates += 1

	for i, row in list do
		local index = row.seen - stamp
		local item, follower = items[index], standing[cursor]
		if row == follower and row.node then
			cursor += 1
		else
			while follower and (follower.seen < 0 or not follower.node) do
				cursor += 1
				follower = standing[cursor]
			end
			if not row.parent then
				build(rows, row, follower)
				continue
			elseif not row.node then
				-- A row whose builder failed is tried again when its item changes.
				if not graph.same(row.item.value, item) then
					list[i] = new_row(row.key, item, index, row.seen)
					rows.by_key[row.key] = list[i]
					build(rows, list[i], follower)
				end
			elseif row == follower then
				cursor += 1
			elseif row == standing[cursor + 1] then
				-- Stepping over one row makes a swap, or a move to the end, cost two moves at most.
				cursor += 2
			else
				native.move(row.node, follower and follower.node)
				row.seen = -1
			end
		end
		if not rawequal(row.item.value, item) then
			reactive.assign(row.item, item)
		end
		local index_cell = row.index
		if index_cell.value ~= index then
			index_cell.value = index
			-- A cell that no observer has ever read has nothing to tell.
			if index_cell.reader ~= 0 then
				touch(index_cell)
			end
		end
	end
end

return keyed
