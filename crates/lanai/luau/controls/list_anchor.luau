--!strict
-- Which row of a virtual list stays where it is on the screen when the items change.

local keyed = require("../keyed")

-- A mounted row as it was last laid out.
export type Placed = { key: any, index: number, top: number, bottom: number }

local anchor = {}

-- Where the items with these keys are now, searching outwards from `near`. Once most of them are found it goes
-- only a little further, so that a small change to a long list stays cheap.
function anchor.locate(rows: keyed.Rows, items: { any }, keys: { any }, near: number): { [any]: number }
	local count, wanted, found, missing = #items, {} :: { [any]: boolean? }, {}, #keys
	for _, key in keys do
		wanted[key] = true
	end
	local function look_at(index: number)
		if index >= 1 and index <= count then
			local key = keyed.key_of(rows, items, index)
			if wanted[key] then
				wanted[key], found[key] = nil, index
				missing -= 1
			end
		end
	end
	near = math.min(near, count)
	local distance, furthest = 0, math.max(near - 1, count - near)
	while missing > 0 and distance <= furthest do
		look_at(near + distance)
		look_at(near - distance - 1)
		if missing < #keys / 2 then
			furthest = math.min(furthest, distance + 2 * #keys)
		end
		distance += 1
	end
	return found
end

-- Whether rows are still in order, with no more between them than the list has gained.
local function are_together(survivors: { Placed }, found: { [any]: number }, gained: number): boolean
	for i = 2, #survivors do
		if found[survivors[i].key] < found[survivors[i - 1].key] then
			return false
		end
	end
	local first, last = survivors[1], survivors[#survivors]
	return found[last.key] - found[first.key] <= last.index - first.index + math.max(gained, 0)
end

-- Those that have all moved by the same distance, if they are most.
local function majority(survivors: { Placed }, found: { [any]: number }): { Placed }
	local groups: { [number]: { Placed } } = {}
	for _, row in survivors do
		local shift = found[row.key] - row.index
		groups[shift] = groups[shift] or {}
		table.insert(groups[shift], row)
	end
	for _, group in groups do
		if #group > #survivors / 2 then
			return group
		end
	end
	return {}
end

-- The new index of the first of the old items after `index` that is still there.
local function successor(rows: keyed.Rows, old: { any }, items: { any }, index: number): number?
	local index_of = {}
	for i = 1, #items do
		index_of[keyed.key_of(rows, items, i)] = i
	end
	for i = index + 1, #old do
		local found = index_of[keyed.key_of(rows, old, i)]
		if found then
			return found
		end
	end
	return nil
end

export type Change = { old: { any }, old_count: number, old_first: any, items: { any } }

-- The new index of the row to hold still, and how far `top` is below its top. Gives nothing if the items were
-- reordered or replaced, when the view should stay at its index.
function anchor.choose(rows: keyed.Rows, change: Change, run: { Placed }, top: number): (number?, number)
	local keys, survivors = {}, {}
	for i, row in run do
		keys[i] = row.key
	end
	local found = anchor.locate(rows, change.items, keys, run[1].index)
	for _, row in run do
		if found[row.key] then
			table.insert(survivors, row)
		end
	end
	if #survivors == 0 and not rawequal(change.old, change.items) then
		return successor(rows, change.old, change.items, run[#run].index), 0
	elseif #survivors == 0 then
		-- The old items were changed in place, so all that can be told is that a log was cut from its start.
		local is_cut = change.old_count - #change.items >= run[#run].index and not rawequal(change.old_first, change.items[1])
		return if is_cut then 1 else nil, 0
	elseif not are_together(survivors, found, #change.items - change.old_count) then
		survivors = majority(survivors, found)
	end
	for i, row in survivors do
		if row.bottom > top or i == #survivors then
			return found[row.key], top - row.top
		end
	end
	return nil, 0
end

return anchor
