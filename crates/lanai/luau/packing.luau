--!strict
-- Writes values as a string that another VM can read: plain data, and states that hold it. Tables that are
-- shared or contain themselves stay so.

local graph = require("./graph")
local native = require("./native")
local reactive = require("./reactive")

export type Writer = { parts: { string }, objects: { any }, numbers: { [any]: number } }

local packing = {}

function packing.writer(): Writer
	return { parts = {}, objects = {}, numbers = {} }
end

-- Returns false if the value holds anything that belongs to its VM, which is written as nil.
local function write(writer: Writer, value: any): boolean
	local parts, kind = writer.parts, type(value)
	local is_state = kind == "function" and native.is_state(value)
	if writer.numbers[value] then
		table.insert(parts, string.pack("<c1I4", "r", writer.numbers[value]))
	elseif kind == "boolean" then
		table.insert(parts, if value then "t" else "f")
	elseif kind == "number" then
		table.insert(parts, string.pack("<c1d", "d", value))
	elseif kind == "string" then
		table.insert(parts, string.pack("<c1s4", "s", value))
	elseif kind == "vector" then
		table.insert(parts, string.pack("<c1fff", "v", value.x, value.y, value.z))
	elseif kind == "buffer" or is_state or (kind == "table" and getmetatable(value) == nil) then
		table.insert(writer.objects, value)
		writer.numbers[value] = #writer.objects
		if kind == "buffer" then
			table.insert(parts, string.pack("<c1s4", "B", buffer.tostring(value)))
			return true
		elseif is_state then
			table.insert(parts, "S")
			return write(writer, value())
		end
		local is_whole = true
		table.insert(parts, "T")
		for key, field in value do
			local has_key = write(writer, key)
			is_whole = write(writer, field) and has_key and is_whole
		end
		table.insert(parts, "n")
		return is_whole
	else
		table.insert(parts, "n")
		return value == nil
	end
	return true
end

-- Adds a value, unless it cannot be written whole.
function packing.add(writer: Writer, value: any)
	local parts, objects = #writer.parts, #writer.objects
	local ok, is_whole = pcall(write, writer, value)
	if ok and is_whole then
		return
	end
	for i = #writer.parts, parts + 1, -1 do
		writer.parts[i] = nil
	end
	for i = #writer.objects, objects + 1, -1 do
		writer.numbers[writer.objects[i]], writer.objects[i] = nil, nil
	end
end

-- Equal for values that are written alike in a script.
function packing.fingerprint(value: any): string
	local writer = packing.writer()
	pcall(write, writer, value)
	return table.concat(writer.parts)
end

function packing.read_all(packed: string): { any }
	local at, objects = 1, {} :: { any }
	local function take(format: string): any
		local value
		value, at = string.unpack(format, packed, at)
		return value
	end
	local function remember(object: any): any
		table.insert(objects, object)
		return object
	end
	local function read(): any
		local tag = take("c1")
		if tag == "T" then
			local fields = remember({})
			for key in read :: any do
				fields[key] = read()
			end
			return fields
		elseif tag == "S" then
			local cell = graph.cell(nil)
			local state = remember(reactive.wrap(cell))
			cell.value = read()
			return state
		end
		return if tag == "d" then take("<d")
			elseif tag == "s" then take("<s4")
			elseif tag == "r" then objects[take("<I4")]
			elseif tag == "v" then vector.create(take("<f"), take("<f"), take("<f"))
			elseif tag == "B" then remember(buffer.fromstring(take("<s4")))
			elseif tag == "n" then nil
			else tag == "t"
	end
	local values = {}
	while at <= #packed do
		table.insert(values, read())
	end
	return values
end

return packing
