--!strict
-- Prints what a script returned, with tables spelled out. It is Luau so that the script's budget pays
-- for it: a few tables that share each other can stand for any amount of text.

local DEPTH = 32

local function quote(text: string): string
	return (string.gsub(string.format("%q", text), "\\\n", "\\n"))
end

local function spell(value: any, open: { [any]: true? }, depth: number): string
	if type(value) == "string" then
		return if depth == 0 then value else quote(value)
	elseif type(value) ~= "table" then
		return tostring(value)
	end
	local meta: any = getmetatable(value)
	if type(meta) == "table" and rawget(meta, "__tostring") then
		return tostring(value)
	elseif open[value] then
		return "<cycle>"
	elseif depth == DEPTH then
		return "{ ... }"
	end

	open[value] = true
	local items: { string }, fields: { string } = {}, {}
	for _, item in ipairs(value) do
		table.insert(items, spell(item, open, depth + 1))
	end
	for key, field in next, value do
		if type(key) ~= "number" or items[key] == nil then
			local is_name = type(key) == "string" and string.match(key, "^[%a_][%w_]*$")
			local label = if is_name then key else `[{spell(key, open, depth + 1)}]`
			table.insert(fields, `{label} = {spell(field, open, depth + 1)}`)
		end
	end
	open[value] = nil

	table.sort(fields)
	table.move(fields, 1, #fields, #items + 1, items)
	return if #items == 0 then "{}" else `\{ {table.concat(items, ", ")} }`
end

return function(...: any)
	local values = table.pack(...)
	for index = 1, values.n do
		values[index] = spell(values[index], {}, 0)
	end
	if values.n > 0 then
		print(table.unpack(values, 1, values.n))
	end
end
