--!strict
-- Carries named states over a reload. A state is known by its name, the keys of the rows around it, and its
-- turn among those that share both.

local graph = require("./graph")
local packing = require("./packing")
local reactive = require("./reactive")
local scope = require("./scope")

type Origin = { path: string, initial: string, owner: scope.Scope, id: number }
type Saved = { path: string, turn: number, initial: string, value: any }

local keeping = {}
local origins: { [graph.Source]: Origin } = setmetatable({}, { __mode = "k" }) :: any

local function path_of(name: string): string
	local path, owner: any = name, scope.current.owner
	while owner do
		local key = owner.key
		if key ~= nil then
			local is_plain = type(key) == "string" or type(key) == "number" or type(key) == "boolean"
			local index: any = owner.index
			path ..= `\0{type(key)} {if is_plain then key elseif type(index) == "table" then (index :: any).value else index}`
		end
		owner = owner.parent
	end
	return path
end

-- `packed` is what `pack` gave in the VM before.
function keeping.begin(packed: string?)
	local saved: { [string]: Saved } = {}
	for _, entry: Saved in packing.read_all(packed or "") do
		saved[`{entry.turn} {entry.path}`] = entry
	end
	local turns: { [string]: number }? = if next(saved) then {} else nil

	function reactive.on_state(cell: graph.Source, name: string?)
		if not name then
			return
		end
		local path, initial = path_of(name), reactive.untrack(function()
			return packing.fingerprint(cell.value)
		end)
		origins[cell] = { path = path, initial = initial, owner = scope.current.owner, id = graph.next_id() }
		if turns then
			turns[path] = (turns[path] or 0) + 1
			local key = `{turns[path]} {path}`
			if saved[key] and saved[key].initial == initial then
				cell.value, cell.version = saved[key].value, 1
			end
			saved[key] = nil
			turns = if next(saved) then turns else nil
		end
	end
end

function keeping.pack(): string
	local cells = {}
	for cell, origin in origins do
		if not origin.owner.disposed then
			table.insert(cells, cell)
		end
	end
	table.sort(cells, function(a: graph.Source, b: graph.Source): boolean
		return origins[a].id < origins[b].id
	end)
	local writer, turns = packing.writer(), {} :: { [string]: number }
	for _, cell in cells do
		local origin = origins[cell]
		turns[origin.path] = (turns[origin.path] or 0) + 1
		-- One that was never written is made best by the new script.
		if cell.version > 0 then
			local entry: Saved = { path = origin.path, turn = turns[origin.path], initial = origin.initial, value = cell.value }
			packing.add(writer, entry)
		end
	end
	return table.concat(writer.parts)
end

return keeping
