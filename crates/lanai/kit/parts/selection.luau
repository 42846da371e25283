--!strict
-- Which of a table's rows are selected, and which the cursor is on. Both go by key, so they follow a sort.

export type Keys = { [any]: boolean }

export type Selection = {
	-- The index of the cursor's row, or 0 if there are no rows.
	cursor: () -> number,
	move: (index: number) -> (),
	only: (index: number) -> (),
	toggle: (index: number) -> (),
	-- Selects from the row that was last selected alone or toggled, and with `adds` keeps what was selected.
	extend: (index: number, adds: boolean) -> (),
	all: () -> (),
}

type Place = { key: any, index: number }

return function(items: () -> { any }, key_of: (any) -> any, selected: () -> Keys, change: (Keys) -> ()): Selection
	local at, anchor = ui.state({ key = next(selected()), index = 1 } :: Place), nil :: Place?

	local function place(index: number): Place
		return { key = key_of(items()[index]), index = index }
	end
	-- Where a row is now or, if it has gone, the row in its place.
	local function locate(known: Place): number
		local all = items()
		if known.key ~= nil and (all[known.index] == nil or key_of(all[known.index]) ~= known.key) then
			for index, item in all do
				if key_of(item) == known.key then
					known.index = index
					break
				end
			end
		end
		return math.min(known.index, #all)
	end
	local cursor = ui.memo(function(): number
		local known = at()
		local index = locate(known)
		-- When a range of rows is removed, what followed it is where the range began.
		if anchor and index > 0 and key_of(items()[index]) ~= known.key then
			local start = locate(anchor)
			return if key_of(items()[start]) ~= anchor.key then math.min(index, start) else index
		end
		return index
	end)
	local function select_range(from: number, to: number, keys: Keys)
		local all = items()
		for index = math.min(from, to), math.max(from, to) do
			keys[key_of(all[index])] = true
		end
		change(keys)
	end

	return {
		cursor = cursor,
		move = function(index: number)
			at(place(index))
		end,
		only = function(index: number)
			local here = place(index)
			anchor = here
			at(here)
			if next(selected()) ~= here.key or next(selected(), here.key) ~= nil then
				change({ [here.key] = true })
			end
		end,
		toggle = function(index: number)
			local here, keys = place(index), table.clone(selected())
			keys[here.key] = if keys[here.key] then nil else true
			anchor = here
			at(here)
			change(keys)
		end,
		extend = function(index: number, adds: boolean)
			local from = anchor or place(cursor())
			anchor = from
			at(place(index))
			select_range(locate(from), index, if adds then table.clone(selected()) else {})
		end,
		all = function()
			select_range(1, #items(), {})
		end,
	}
end
