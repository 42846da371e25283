--!strict
-- Writes a value as a script would, in bounded room and time, and without calling its metamethods.

local native = require("./native")

local ROOM, DEPTH = 200, 4
local ESCAPES: { [string]: string } = { ["\n"] = "\\n", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\" }

local spell = {}

local function escape(byte: string): string
	return ESCAPES[byte] or string.format("\\%03d", string.byte(byte))
end

-- The start of any bytes, as one line of UTF-8.
local function start_of(text: string, room: number): string
	local length = math.min(#text, math.max(room, 16))
	for _ = 1, 3 do
		length -= if length < #text and string.byte(text, length + 1) // 64 == 2 then 1 else 0
	end
	local start = string.sub(text, 1, length)
	local escaped = string.gsub(start, if utf8.len(start) then '[%c"\\]' else '[%c"\\\128-\255]', escape)
	return if length < #text then escaped .. "…" else escaped
end

function spell.name(text: string): string
	return start_of(text, ROOM)
end

-- Where a function was written, if a script wrote it.
function spell.place(run: any): string?
	local file, line = debug.info(run :: () -> (), "sl")
	return if file and string.sub(file, 1, 1) ~= "[" then `{spell.name(file)}:{line}` else nil
end

local function write(value: any, room: number, depth: number): string
	local kind = type(value)
	if kind == "string" then
		return `"{start_of(value, room)}"`
	elseif kind == "function" and native.is_state(value) then
		return if depth < DEPTH then `ui.state({write((value :: any)(), room, depth + 1)})` else "ui.state(…)"
	elseif kind == "function" then
		local place = spell.place(value)
		return if place then `function at {place}` else "function"
	elseif kind == "userdata" or kind == "thread" or kind == "buffer" then
		return kind
	elseif kind ~= "table" then
		return tostring(value)
	elseif next(value) == nil then
		return "{}"
	elseif depth >= DEPTH then
		return "{ … }"
	end

	local items: { string }, fields: { string }, is_cut = {}, {}, false
	for key: any, field: any in next, value do
		if room <= 0 then
			is_cut = true
			break
		end
		local text = write(field, room // 2, depth + 1)
		if rawequal(key, #items + 1) then
			table.insert(items, text)
		else
			local is_name = type(key) == "string" and #key < ROOM and string.match(key, "^[%a_][%w_]*$")
			text = `{if is_name then key else `[{write(key, room // 2, DEPTH)}]`} = {text}`
			table.insert(fields, text)
		end
		room -= #text + 2
	end
	table.sort(fields)
	table.move(fields, 1, #fields, #items + 1, items)
	return `\{ {table.concat(items, ", ")}{if is_cut then ", …" else ""} }`
end

-- It takes about `room` bytes at most.
function spell.value(value: any, room: number?): string
	return write(value, room or ROOM, 0)
end

return spell
