--!strict
-- Runs cases, and spells out each one's outcome in a way that does not depend on addresses.
local seen: { string } = {}

local function spell(value: any, depth: number): string
	if type(value) == "table" and depth < 3 then
		local parts, key, field = {}, next(value)
		while key ~= nil do
			parts[#parts + 1] = `{spell(key, depth + 1)}={spell(field, depth + 1)}`
			key, field = next(value, key)
		end
		return `\{#{rawlen(value)} {table.concat(parts, ",")}}`
	elseif type(value) == "buffer" then
		return `buffer {spell(buffer.tostring(value), depth)}`
	elseif type(value) == "string" then
		local text = string.gsub(value, ": 0x%x+", "@")
		return `"{string.gsub(text, "[\128-\255]", function(byte)
			return `\\{string.byte(byte)}`
		end)}"`
	elseif type(value) == "number" then
		return string.format("%.17g", value)
	end
	return if type(value) == "boolean" or type(value) == "vector" then tostring(value) else type(value)
end

local function spell_all(...: any): string
	local parts = {}
	for index = 1, select("#", ...) do
		parts[index] = spell((select(index, ...)), 0)
	end
	return table.concat(parts, " ")
end

local function case(run: (...any) -> ...any, ...: any)
	local outcome = spell_all(pcall(run, ...))
	seen[#seen + 1] = `{outcome} after {spell_all(...)}`
end

-- A table or a userdata whose every metamethod is `method`.
local function meta(method: any, is_userdata: boolean?): any
	local made: any = if is_userdata then newproxy(true) else setmetatable({}, {})
	for name in string.gmatch("add sub mul div idiv mod pow unm concat len eq lt le index newindex call", "%a+") do
		getmetatable(made)[`__{name}`] = method
	end
	return made
end

-- A table's length and pairs, for one whose order is not promised.
local function unordered(source: { [any]: any }): (number, { string })
	local all = {}
	for key, value in source do
		all[#all + 1] = spell_all(key, value)
	end
	table.sort(all)
	return rawlen(source), all
end

return case, seen, meta, unordered
