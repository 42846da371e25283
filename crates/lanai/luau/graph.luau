--!strict
-- The reactive graph. A write marks all that is downstream as stale; a stale node then asks its
-- sources, in the order it read them, whether any really changed, and runs only if one did.
-- A memo is subscribed only while something is subscribed to it, so nothing keeps an unused one alive.

local native = require("./native")
local runtime = require("./runtime")
local scope = require("./scope")

-- One observer's read of one source. It is in the observer's list of sources and, while the observer is watched,
-- in the source's list of observers, where the first link's `previous` is the last.
export type Link = {
	source: any,
	observer: any,
	-- Of the source, as it was read.
	version: number,
	next_source: any,
	next: any,
	previous: any,
}

-- What can be read: a state's cell, or a memo.
export type Source = {
	value: any,
	version: number,
	-- The link of its oldest observer, or false.
	first: any,
	-- The number by which Rust knows it once a live prop has read it, or false.
	key: any,
	-- The run of a memo or effect that last read it.
	reader: number?,
}

-- What reads: a memo (which has a version), an effect or a live prop.
export type Observer = scope.Scope & Source & {
	id: number,
	run: any,
	context: scope.Context,
	-- It heads its own list of links. The present run has come as far as `cursor`.
	next_source: any,
	cursor: any,
	running: number | false,
	-- A live prop leaves its reads of cells to Rust. This is the first of them, or false; on others, true.
	first_read: any,
	is_prop: boolean,
	stale: boolean,
	-- Whether its sources tell it of changes: until an effect is disposed, and while a memo has observers.
	watched: boolean,
	-- The clock when a memo was last known to be right. Negative: the node must run.
	checked: number,
	failure: runtime.Failure?,
}

-- Luau nests protected calls only 200 deep, so memos below this depth run under those above.
local PROTECTED_DEPTH = 48
local NEVER = -1
local CHECKING = -1

local graph = {}
local current = scope.current

-- Counts writes.
local clock = 0
-- Numbers nodes and runs.
local serial = 0
-- The memos and effects that are running or being checked, innermost last.
local stack: { Observer } = {}
-- How many of them run under a protected call.
local protected = 0
-- Stale effects, and the observers of live props, for effect.luau to run.
local queue: { Observer } = {}
graph.queue = queue

local function new_cell(value: any): Source
	return { value = value, version = 0, first = false, key = false }
end
graph.cell = new_cell

function graph.next_id(): number
	serial += 1
	return serial
end

-- For the inspector: the cell that has each key.
local by_key: { [number]: Source }?

function graph.list_keys_in(list: { [number]: Source }?)
	by_key = list
end

function graph.key_of(cell: Source): number
	if not cell.key then
		serial += 1
		cell.key = serial
		if by_key then
			by_key[serial] = cell
		end
	end
	return cell.key
end

local function subscribe(link: Link)
	local source = link.source
	local first = source.first
	if first then
		local last = first.previous
		last.next, link.previous, first.previous = link, last, link
		return
	end
	source.first, link.previous = link, link
	if source.run and not source.watched then
		source.watched, source.stale = true, source.checked ~= clock
		local own = source.next_source
		while own do
			subscribe(own)
			own = own.next_source
		end
	end
end

-- Unsubscribes a link, and those after it in its observer's list.
local function unsubscribe(link: any)
	while link do
		local source, next, previous = link.source, link.next, link.previous
		if previous then
			link.next, link.previous = false, false
			if source.first ~= link then
				previous.next = next;
				(next or source.first).previous = previous
			elseif next then
				source.first, next.previous = next, previous
			else
				source.first = false
				if source.watched then
					source.watched = false
					unsubscribe(source.next_source)
				end
			end
		end
		link = link.next_source
	end
end

-- Stops an effect or live prop from hearing of changes.
function graph.unlink(observer: Observer)
	observer.watched, observer.stale = false, false
	unsubscribe(observer.next_source)
end

local function insert_link(observer: Observer, source: Source): Link
	local cursor = observer.cursor
	local link: Link =
		{ source = source, observer = observer, version = 0, next_source = cursor.next_source, next = false, previous = false }
	cursor.next_source = link
	if observer.is_prop then
		observer.is_claimed = true
	end
	if observer.watched then
		subscribe(link)
	end
	return link
end

-- Records a run's first read of a source. Most runs read what the last one did, in the same order.
local function track(observer: Observer, source: Source): Link
	source.reader = observer.running :: number
	local link = observer.cursor.next_source
	if not link or link.source ~= source then
		link = insert_link(observer, source)
	end
	link.version, observer.cursor = source.version, link
	return link
end

local function track_cell(observer: Observer, cell: Source)
	if not observer.is_prop then
		if cell.reader ~= observer.running then
			track(observer, cell)
		end
	elseif cell ~= observer.first_read then
		native.note_read(graph.key_of(cell))
	end
end

local function read(cell: Source): any
	local observer = current.observer
	if observer then
		if observer.first_read then
			track_cell(observer, cell)
		else
			observer.first_read = cell
		end
	end
	return cell.value
end
graph.read = read

-- Reads a cell that only its readers keep alive. A live prop's usual read is just a number in Rust, which would not.
function graph.read_and_keep(cell: Source): any
	local observer = current.observer
	if observer and cell.reader ~= observer.running then
		track(observer, cell)
	end
	return cell.value
end

-- Ends a run: drops the sources that it did not read.
local function finish(observer: Observer)
	local cursor = observer.cursor
	local unread = cursor.next_source
	observer.running, cursor.next_source = false, false
	unsubscribe(unread)
end
graph.finish = finish

function graph.depth(): number
	return #stack
end

-- The memos above `depth` were cut short by an error, and must run again when they are read.
local function unwind(depth: number)
	for i = #stack, depth + 1, -1 do
		local memo = stack[i]
		if memo.running ~= CHECKING then
			finish(memo)
		end
		memo.running, memo.checked, memo.stale = false, NEVER, false
		stack[i] = nil
	end
end
graph.unwind = unwind

-- Runs a memo or effect with its reads tracked. `pure` is what to call it if it writes, when it must not.
function graph.execute(observer: Observer, pure: string?): (boolean, any)
	if observer.owned then
		scope.clean(observer)
	end
	local owner, context, outer, outer_pure = current.owner, current.context, current.observer, current.pure
	current.owner, current.context, current.observer, current.pure = observer, observer.context, observer, pure or false
	serial += 1
	observer.running, observer.cursor = serial, observer
	local depth = #stack + 1
	stack[depth] = observer

	local ok, result
	if protected >= PROTECTED_DEPTH and observer.version then
		ok, result = true, observer.run()
	else
		protected += 1
		ok, result = xpcall(observer.run, runtime.capture)
		protected -= 1
	end

	unwind(depth)
	stack[depth] = nil
	finish(observer)
	current.owner, current.context, current.observer, current.pure = owner, context, outer, outer_pure
	return ok, result
end

local function same(a: any, b: any): boolean
	return rawequal(a, b) or (a ~= a and b ~= b)
end
graph.same = same

local refresh: (memo: Observer) -> ()

-- Whether any source has changed since the observer read it.
local function changed(observer: Observer): boolean
	local link = observer.next_source
	while link do
		local source = link.source
		if source.run then
			if source.running then
				return true
			end
			refresh(source)
		end
		if source.version ~= link.version then
			return true
		end
		link = link.next_source
	end
	return false
end
graph.changed = changed

-- Whether reading a memo would run no code.
local function is_fresh(memo: Observer): boolean
	return memo.checked == clock or (memo.checked >= 0 and memo.watched and not memo.stale)
end
graph.is_fresh = is_fresh

function refresh(memo: Observer)
	local fresh, first = is_fresh(memo), memo.checked < 0
	memo.checked, memo.stale = clock, false
	if fresh then
		return
	end
	if not first then
		-- It counts as running meanwhile, so that a source which reads it finds the cycle.
		local depth = #stack + 1
		stack[depth], memo.running = memo, CHECKING
		local must_run = changed(memo)
		stack[depth], memo.running = nil, false
		if not must_run then
			return
		end
	end
	local ok, result = graph.execute(memo, "a memo")
	if not ok then
		memo.failure, memo.value = result, nil
		memo.version += 1
	elseif first or memo.failure or not same(result, memo.value) then
		memo.failure, memo.value = nil, result
		memo.version += 1
	end
end

-- Brings every memo that the observer reads up to date, so that their next change reaches it.
function graph.refresh_sources(observer: Observer)
	local link = observer.next_source
	while link do
		if link.source.run then
			refresh(link.source)
		end
		link = link.next_source
	end
end

-- Reads a memo. The caller sees to it that the thread cannot yield.
function graph.pull(memo: Observer): any
	local observer = current.observer
	local link = if observer and memo.reader ~= observer.running then track(observer, memo) else nil
	if memo.running then
		if link then
			link.version = NEVER
		end
		runtime.fail(`cycle: {graph.describe(memo.run, "the memo")} depends on its own result`)
	end
	refresh(memo)
	if link then
		link.version = memo.version
	end
	if memo.failure then
		runtime.raise(memo.failure)
	end
	return memo.value
end

local pending: { Source } = {}

-- Says that a cell has changed. The effects that this wakes are queued, not run.
function graph.touch(cell: Source)
	clock += 1
	cell.version += 1
	if cell.key then
		current.has_stale_props = native.wake_readers(cell.key) or current.has_stale_props
	end
	local link, queued, waiting = cell.first, #queue, 0
	while link do
		local observer = link.observer
		link = link.next
		if not observer.stale then
			observer.stale = true
			if observer.version then
				waiting += 1
				pending[waiting] = observer
			else
				queued += 1
				queue[queued] = observer
			end
		end
		while not link and waiting > 0 do
			link, pending[waiting] = pending[waiting].first, nil
			waiting -= 1
		end
	end
end

type Write = (cell: Source, value: any, name: string?) -> ()

-- The function that reads a cell, and writes it with `write`. It is here so that a read is one call.
local function accessor(cell: Source, write: Write, name: string?): any
	local function state(...: any): ...any
		if select("#", ...) == 0 then
			return read(cell)
		end
		write(cell, ..., name)
		return
	end
	return state
end
graph.accessor = accessor

-- The accessor of a new cell, and that cell, in one call.
function graph.state(value: any, write: Write, name: string?): (any, Source)
	local cell = new_cell(value)
	return accessor(cell, write, name), cell
end

-- A read-only view of a cell.
function graph.getter(cell: Source): () -> any
	local function getter(): any
		return read(cell)
	end
	return getter
end

-- Names a script's function in a message.
function graph.describe(run: any, kind: string): string
	local file, line, name = debug.info(run :: () -> (), "sln")
	return `{kind} {if name ~= "" then `'{name}' ` else ""}at {file}:{line}`
end

return graph
