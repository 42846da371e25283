--!strict
-- Sorts a table's items by one field.

local collation = require("./collation")

export type Sort = { field: string, descending: boolean? }

-- Numbers come before text, and items with no value are always last. Equal items keep their order.
-- Only the distinct values are sorted, and with no Luau comparator, which is what makes a long table quick.
return function(items: { any }, sort: Sort): { any }
	local field, numbers, texts, missing = sort.field, {} :: { any }, {} :: { any }, {}
	-- The items with one value are a chain of indices, built from the end so that it reads forwards.
	local first: { [any]: number }, following: { number } = {}, table.create(#items, 0)
	local keys: { [any]: string } = {}
	for index = #items, 1, -1 do
		local value = items[index][field]
		if value == nil or value ~= value then
			value = missing
		elseif type(value) ~= "number" then
			local key = keys[value] or collation(tostring(value))
			keys[value] = key
			value = key
		end
		if first[value] then
			following[index] = first[value]
		elseif value ~= missing then
			table.insert(if type(value) == "number" then numbers else texts, value)
		end
		first[value] = index
	end
	table.sort(numbers)
	table.sort(texts)
	local values = table.move(texts, 1, #texts, #numbers + 1, numbers)

	local sorted, count = table.create(#items) :: { any }, #values
	for place = 1, count + 1 do
		local index = first[values[if sort.descending then count + 1 - place else place] or missing] or 0
		while index > 0 do
			table.insert(sorted, items[index])
			index = following[index]
		end
	end
	return sorted
end
