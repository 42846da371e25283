--!strict
-- Keeps one mounted row for each key of a list, through inserts, removals and moves.

local graph = require("./graph")
local mount = require("./mount")
local native = require("./native")
local reactive = require("./reactive")
local runtime = require("./runtime")
local scope = require("./scope")

export type Row = mount.Built & {
	key: any,
	item: graph.Source,
	-- A number, which becomes a cell when the script first reads it. Most rows' never is.
	index: any,
	-- The stamp of the last update that had its key, plus its place in that update's list.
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
	-- Of the next update, which starts above the `seen` of every row, and of the one that made `list`.
	stamp: number,
	listed_stamp: number,
	-- The rows of an update that has yet to check all its keys, or that failed to.
	unchecked: { Row }?,
}

local keyed = {}
local cell, read, current = graph.cell, graph.read, scope.current

function keyed.index_of(row: Row): number
	return if type(row.index) == "number" then row.index else row.index.value
end

local function index_getter(row: Row): () -> number
	local function getter(): number
		if type(row.index) == "number" then
			row.index = cell(row.index)
		end
		return read(row.index)
	end
	return getter
end
native.mark_getter(index_getter({} :: any))

-- The rows end with the current scope.
function keyed.new(parent: native.Id, key: any, build: any): Rows
	local rows: Rows = { parent = parent, key = key, build = build, list = {}, by_key = {}, updates = 0, stamp = 0, listed_stamp = 0 }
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
local function new_row(key: any, item: any, index: number): Row
	return { parent = false, key = key, item = cell(item), index = index, seen = 0, node = false, owned = false, disposed = false } :: any
end

-- How a list of items differs from the rows that are mounted.
type Difference = {
	list: { Row },
	-- The places in it of the rows to build or move. The others stay, in the order that they were in.
	misplaced: { number },
	-- The places of the rows whose item is another.
	changed: { number },
	-- The rows before this place have the index that they had.
	first_shifted: number,
	-- Pairs of the first and last of each run of old rows that did not stay.
	passed: { number },
}

-- Whether it is better to leave a row at `place` in the old list, and to pass over those from `cursor` up to it,
-- than to move it. Passing over one row makes a swap, or a move to the end, cost two moves at most.
local function is_worth_passing(old: { Row }, cursor: number, place: number, next_item: any): boolean
	local follower = old[place + 1]
	return place == cursor + 1
		or place > cursor and place - cursor <= #old - place and rawequal(follower.item.value, next_item)
end

-- Marks as seen the rows at the start that have the same item and key as before, and counts them.
local function keep_first(old: { Row }, items: { any }, field: string, stamp: number): number
	local most = math.min(#old, #items)
	for i = 1, most do
		local row, item = old[i], items[i]
		if not (rawequal(row.item.value, item) and row.node and rawequal(row.key, item[field])) then
			return i - 1
		end
		row.seen = stamp + i
	end
	return most
end

-- Every key is read and checked before anything changes, so a bad list leaves the last good rows.
local function compare(rows: Rows, items: { any }, indices: { number }?): Difference
	local by_key, field, old, last_stamp = rows.by_key, rows.key, rows.list, rows.listed_stamp
	for _, row in rows.unchecked or {} :: { Row } do
		if not row.parent then
			by_key[row.key] = nil
		end
	end
	local count, is_named, stamp = #(indices or items), type(field) == "string", rows.stamp
	local list: { Row }, misplaced, changed, passed = table.create(count) :: any, {}, {}, {}
	local first_shifted = if indices then 1 else count + 1
	rows.unchecked, rows.stamp = list, stamp + count
	local kept = if is_named and not indices then keep_first(old, items, field, stamp) else 0
	local cursor = kept + 1
	table.move(old, 1, kept, 1, list)
	for i = kept + 1, count do
		local index = if indices then indices[i] else i
		local item = items[index]
		local key = is_named and type(item) == "table" and item[field] or keyed.key_of(rows, items, index)
		local row = old[cursor]
		if row and rawequal(row.key, key) and row.seen <= stamp and row.node then
			cursor += 1
		else
			row = by_key[key]
			if not row then
				row = new_row(if key == key then key else keyed.key_of(rows, items, index), item, index)
				row.seen, list[i], by_key[key] = stamp + i, row, row
				table.insert(misplaced, i)
				if cursor <= #old and i < first_shifted then
					first_shifted = i + 1
				end
				continue
			elseif row.seen > stamp then
				local first = if indices then indices[row.seen - stamp] else row.seen - stamp
				native.fail(rows.parent, `duplicate key '{key}': items {first} and {index} both have it`)
			end
			first_shifted = math.min(first_shifted, i)
			local place = row.seen - last_stamp
			if row.node and old[place] == row and is_worth_passing(old, cursor, place, items[index + 1]) then
				table.insert(passed, cursor)
				table.insert(passed, place - 1)
				cursor = place + 1
			else
				table.insert(misplaced, i)
			end
		end
		row.seen, list[i] = stamp + i, row
		if not rawequal(row.item.value, item) then
			table.insert(changed, i)
		end
	end
	table.insert(passed, cursor)
	table.insert(passed, #old)
	rows.unchecked, rows.listed_stamp = nil, stamp
	return { list = list, misplaced = misplaced, changed = changed, first_shifted = first_shifted, passed = passed }
end

local function remove_absent(rows: Rows, passed: { number })
	local old, by_key, stamp, remove = rows.list, rows.by_key, rows.listed_stamp, mount.remove
	for run = 1, #passed, 2 do
		for place = passed[run], passed[run + 1] do
			local row = old[place]
			if row.seen <= stamp then
				by_key[row.key] = nil
				remove(row)
			end
		end
	end
end

local function take_items(rows: Rows, changed: { number }, items: { any }, indices: { number }?)
	local list = rows.list
	for _, i in changed do
		local index = if indices then indices[i] else i
		local row, item = list[i], items[index]
		if row.node or graph.same(row.item.value, item) then
			reactive.assign(row.item, item)
		else
			-- A row whose builder failed is tried again when its item changes.
			list[i] = new_row(row.key, item, index)
			list[i].seen, rows.by_key[row.key] = row.seen, list[i]
		end
	end
end

local function renumber(list: { Row }, first: number, indices: { number }?)
	for i = first, #list do
		local row, index = list[i], if indices then indices[i] else i
		if type(row.index) == "number" then
			row.index = index
		else
			reactive.assign(row.index, index)
		end
	end
end

-- Builds or moves each row to before the next one that stays. They share one protected call, until one fails.
local function place_rows(rows: Rows, misplaced: { number })
	local owner, context, observer = current.owner, current.context, current.observer
	local done, staying, before = 0, 0, nil :: native.Id?
	local function place_rest()
		local list, parent, build, getter, attach = rows.list, rows.parent, rows.build, graph.getter, mount.attach
		current.observer = false
		for at = done + 1, #misplaced do
			local i = misplaced[at]
			if staying < i then
				local next = i + 1
				while misplaced[at + next - i] == next do
					next += 1
				end
				staying, before = next, list[next] and list[next].node
			end
			local row = list[i]
			done = at
			if not row.parent then
				row.parent, current.owner = owner, row
				attach(row, build(getter(row.item), index_getter(row)), parent, before)
			elseif row.node then
				native.move(row.node, before)
			end
		end
	end
	while done < #misplaced do
		local ok, failure = xpcall(place_rest :: any, runtime.capture)
		current.owner, current.context, current.observer = owner, context, observer
		if not ok then
			mount.abandon(rows.list[misplaced[done]], failure)
		end
	end
end

-- Shows the items at `indices`, or all of them. It runs inside the effect that owns the rows.
function keyed.update(rows: Rows, items: { any }, indices: { number }?)
	local difference = compare(rows, items, indices)
	remove_absent(rows, difference.passed)
	rows.list = difference.list
	rows.updates += 1
	take_items(rows, difference.changed, items, indices)
	renumber(rows.list, difference.first_shifted, indices)
	place_rows(rows, difference.misplaced)
end

return keyed
