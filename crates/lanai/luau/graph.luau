--!strict
-- The reactive graph. A write marks all that is downstream as stale; a stale node then asks its
-- sources, in the order it read them, whether any really changed, and runs only if one did.
-- A memo is subscribed only while something is subscribed to it, so nothing keeps an unused one alive.

local runtime = require("./runtime")
local scope = require("./scope")

-- What can be read: a state's cell, or a memo.
export type Source = {
	value: any,
	version: number,
	-- By id, so that the order of a walk is the same on every machine.
	observers: { [number]: Observer }?,
	-- How many observe it. An effect counts itself until it is disposed.
	count: number,
	-- The run that last read it.
	reader: number,
}

-- What reads: a memo (which has a version) or an effect.
export type Observer = scope.Scope & Source & {
	id: number,
	run: any,
	context: scope.Context,
	-- Pairs of a source and the version of it that was read. The current run has come to `cursor`.
	sources: { any },
	cursor: number,
	running: number | false,
	stale: boolean,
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
-- Stale effects, for effect.luau to run.
local queue: { Observer } = {}
graph.queue = queue

function graph.cell(value: any): Source
	return { value = value, version = 0, count = 0, reader = 0 }
end

function graph.next_id(): number
	serial += 1
	return serial
end

local function subscribe(source: any, observer: Observer)
	local observers = source.observers
	if not observers then
		source.observers = { [observer.id] = observer }
	elseif observers[observer.id] then
		return
	else
		observers[observer.id] = observer
	end
	source.count += 1
	local sources = source.sources
	if sources and source.count == 1 then
		source.stale = source.checked ~= clock
		for i = 1, #sources, 2 do
			subscribe(sources[i], source)
		end
	end
end

local function unsubscribe(source: any, observer: Observer)
	local observers = source.observers
	if not (observers and observers[observer.id]) then
		return
	end
	observers[observer.id] = nil
	source.count -= 1
	if source.count == 0 then
		source.observers = nil
		if source.sources then
			graph.unlink(source)
		end
	end
end

function graph.unlink(observer: Observer)
	local sources = observer.sources
	for i = 1, #sources, 2 do
		unsubscribe(sources[i], observer)
	end
end

-- Records a read, and returns where in the observer's sources its version is kept.
local function track(observer: Observer, source: Source): number?
	if source.reader == observer.running then
		return nil
	end
	source.reader = observer.running :: number
	local sources, at = observer.sources, observer.cursor
	local previous = sources[at]
	observer.cursor = at + 2
	sources[at], sources[at + 1] = source, source.version
	if previous ~= source then
		if previous then
			-- It goes to the end, where `finish` drops it unless this run reads it too.
			table.insert(sources, previous)
			table.insert(sources, NEVER)
		end
		if observer.count > 0 then
			subscribe(source, observer)
		end
	end
	return at + 1
end

-- Ends a run: drops the sources that it did not read.
local function finish(observer: Observer)
	observer.running = false
	local sources, cursor = observer.sources, observer.cursor
	if not sources[cursor] then
		return
	end
	serial += 1
	for i = 1, cursor - 1, 2 do
		sources[i].reader = serial
	end
	for i = #sources - 1, cursor, -2 do
		local source = sources[i]
		sources[i + 1], sources[i] = nil, nil
		if source.reader ~= serial then
			unsubscribe(source, observer)
		end
	end
end

-- Calls `run(...)` with its reads tracked for `observer`.
function graph.execute(observer: Observer, pure: string?, run: any, ...: any): (boolean, any)
	if observer.owned then
		scope.clean(observer)
	end
	local owner, context, outer, outer_pure = current.owner, current.context, current.observer, current.pure
	current.owner, current.context, current.observer, current.pure = observer, observer.context, observer, pure
	serial += 1
	observer.running, observer.cursor = serial, 1
	local depth = #stack + 1
	stack[depth] = observer

	local ok, result
	if protected >= PROTECTED_DEPTH and observer.version then
		ok, result = true, run(...)
	else
		protected += 1
		ok, result = xpcall(run, runtime.capture, ...)
		protected -= 1
	end

	-- Any above this one were cut short by an error, and must run again when they are read.
	for i = #stack, depth + 1, -1 do
		finish(stack[i])
		stack[i].checked, stack[i].stale = NEVER, false
		stack[i] = nil
	end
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
	local sources = observer.sources
	for i = 1, #sources, 2 do
		local source = sources[i]
		if source.sources then
			if source.running then
				return true
			end
			refresh(source)
		end
		if source.version ~= sources[i + 1] then
			return true
		end
	end
	return false
end
graph.changed = changed

-- Whether reading a memo would run no code.
local function is_fresh(memo: Observer): boolean
	return memo.checked == clock or (memo.checked >= 0 and memo.count > 0 and not memo.stale)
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
		stack[depth], memo.running, memo.cursor = memo, CHECKING, #memo.sources + 1
		local must_run = changed(memo)
		stack[depth], memo.running = nil, false
		if not must_run then
			return
		end
	end
	local ok, result = graph.execute(memo, "a memo", memo.run)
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
	local sources = observer.sources
	for i = 1, #sources, 2 do
		if sources[i].sources then
			refresh(sources[i])
		end
	end
end

function graph.read(cell: Source): any
	local observer = current.observer
	if observer then
		track(observer, cell)
	end
	return cell.value
end

-- Reads a memo. The caller sees to it that the thread cannot yield.
function graph.pull(memo: Observer): any
	local observer = current.observer
	local at = observer and track(observer, memo)
	if memo.running then
		if at then
			observer.sources[at] = NEVER
		end
		runtime.fail(`cycle: {graph.describe(memo.run, "the memo")} depends on its own result`)
	end
	refresh(memo)
	if at then
		observer.sources[at] = memo.version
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
	local source: Source? = cell
	while source do
		if source.observers then
			for _, observer in source.observers do
				if not observer.stale then
					observer.stale = true
					table.insert(if observer.version then pending else queue :: any, observer)
				end
			end
		end
		source = table.remove(pending)
	end
end

-- Names a script's function in a message.
function graph.describe(run: any, kind: string): string
	local file, line, name = debug.info(run :: () -> (), "sln")
	return `{kind} {if name ~= "" then `'{name}' ` else ""}at {file}:{line}`
end

return graph
