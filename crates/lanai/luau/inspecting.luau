--!strict
-- What the inspector asks of the VM that it inspects (src/host/inspector/). None of it runs a script's code.

local graph = require("./graph")
local reactive = require("./reactive")
local scope = require("./scope")
local shared = require("./native")
local spell = require("./spelling")

local native = (select(3, ...)) :: { caller: () -> string? }

-- A cell or a memo, with what `watch` has noted on it.
type Source = any
-- A state or other source, in words. `depth` counts the memos through which it is read.
type Fact = { id: number?, name: string, value: string, place: string?, depth: number }

local MOST_STATES, MOST_READS, MOST_DEPTH, MOST_LOCALS = 500, 24, 4, 64
local KEYWORDS = " and break do else elseif end false for function if in local nil not or repeat return then true until while "

local inspecting = {}

-- With the order in which they were made.
local named: { [Source]: number } = setmetatable({}, { __mode = "k" }) :: any
local by_key: { [number]: Source } = setmetatable({}, { __mode = "v" }) :: any
local count, keep = 0, reactive.on_state

local function note(cell: Source, name: string?)
	cell.place, cell.is_state = native.caller(), true
	if name then
		count += 1
		cell.name, cell.owner, named[cell] = name, scope.current.owner, count
	end
	if keep then
		keep(cell, name)
	end
end

-- Starts or stops noting the states that are made, and the cells that live props read.
function inspecting.watch(is_on: boolean)
	reactive.on_state = if is_on then note else keep
	graph.list_keys_in(if is_on then by_key else nil)
end

local function living(): { Source }
	local cells: { Source } = {}
	for cell in named do
		if not cell.owner.disposed then
			table.insert(cells, cell)
		end
	end
	table.sort(cells, function(a: Source, b: Source): boolean
		return named[a] < named[b]
	end)
	return cells
end

local function name_of(source: Source, owner: any): string
	if source.name then
		return spell.name(source.name)
	elseif source.is_state or source.run then
		return if source.run then "a memo" else "a state"
	end
	while owner do
		if owner.item == source or owner.index == source then
			return if owner.item == source then "the row's item" else "the row's index"
		end
		owner = owner.parent
	end
	return "a getter"
end

local function fact_of(source: Source, owner: any, depth: number): Fact
	return {
		id = named[source],
		name = name_of(source, owner),
		value = spell.value(source.value),
		place = if source.run then spell.place(source.run) else source.place and spell.name(source.place),
		depth = depth,
	}
end

function inspecting.states(): { Fact }
	local facts: { Fact } = {}
	for index, cell in living() do
		facts[index] = fact_of(cell, nil, 0)
		if index == MOST_STATES then
			break
		end
	end
	return facts
end

local function add_sources(facts: { Fact }, observer: any, owner: any, depth: number)
	local link = observer and observer.next_source
	while link and #facts < MOST_READS do
		table.insert(facts, fact_of(link.source, owner, depth))
		if link.source.run and depth < MOST_DEPTH then
			add_sources(facts, link.source, owner, depth + 1)
		end
		link = link.next_source
	end
end

-- What a live prop has read. Rust knows its cells by `keys`, and its observer knows its memos.
function inspecting.reads(mount: number, at: number, keys: { number }): { Fact }
	local facts: { Fact }, owner, observers = {}, scope.mount_owners[mount], scope.mount_observers[mount]
	for index = 1, math.min(#keys, MOST_READS) do
		local cell = by_key[keys[index]]
		facts[index] = if cell then fact_of(cell, owner, 0) else { name = "a state", value = "from before the inspector", depth = 0 }
	end
	add_sources(facts, observers and observers[at], owner, 0)
	return facts
end

-- A handler or a control's prop, and the state that it is, if it is one.
function inspecting.kept(mount: number, at: number): (string, { Fact })
	local value, current = scope.mount_values[mount][at], scope.current
	if type(value) ~= "function" or not shared.is_state(value) then
		return spell.value(value), {}
	end
	-- An observer that has read nothing yet is only handed the cell.
	local outer, probe = current.observer, { first_read = false :: any }
	current.observer = probe
	local held = (value :: any)()
	current.observer = outer
	return spell.value(held), { fact_of(probe.first_read, nil, 0) }
end

function inspecting.state(id: number): any
	for cell, known in named do
		if known == id then
			return reactive.wrap(cell, cell.name)
		end
	end
	return nil
end

-- The names in `code` that are those of states, as the start of a chunk that makes them locals, and those states.
function inspecting.locals(code: string): (string, ...any)
	local words: { [string]: boolean }, names: { string }, states: { any } = {}, {}, {}
	for word in string.gmatch(code, "[%a_][%w_]*") do
		words[word :: string] = not string.find(KEYWORDS, ` {word} `, 1, true)
	end
	for _, cell in living() do
		if words[cell.name] and #names < MOST_LOCALS then
			words[cell.name] = false
			table.insert(names, cell.name)
			table.insert(states, reactive.wrap(cell, cell.name))
		end
	end
	return if names[1] then `local {table.concat(names, ", ")} = ...; ` else "", table.unpack(states)
end

function inspecting.spell(...: any): string
	local values: { string } = {}
	for index = 1, math.min(select("#", ...), MOST_READS) do
		values[index] = spell.value((select(index, ...)), 2000)
	end
	return table.concat(values, ", ")
end

return inspecting
