--!strict
-- When effects run: at once after a write, or at the end of a batch; oldest first, and never before
-- the effects that own them. Live props run once no effect is left.

local graph = require("./graph")
local live = require("./live")
local runtime = require("./runtime")
local scope = require("./scope")

export type Effect = graph.Observer & {
	-- How often it has run in the flush numbered `flush`.
	runs: number,
	flush: number,
}

-- More runs of one effect than this, for one write, are taken to be endless.
local MAX_RUNS = 1000

local effect = {}
local current = scope.current
local queue: { Effect } = graph.queue :: any
local round: { Effect } = {}
local flushes = 0
-- Effects that have run suspiciously often in this flush.
local restless: { Effect } = {}

-- A metamethod cannot yield, so no task can wait with the graph half updated.
local barrier_argument: any
local barrier: any = setmetatable({}, {
	__index = function(_, run: any): any
		local argument = barrier_argument
		barrier_argument = nil
		return run(argument)
	end,
})

local function without_waiting(run: (any) -> any, argument: any): any
	if not coroutine.isyieldable() then
		return run(argument)
	end
	barrier_argument = argument
	return barrier[run]
end
effect.without_waiting = without_waiting

local function new(run: any, context: scope.Context): Effect
	local node: any = {
		id = graph.next_id(),
		run = run,
		parent = current.owner,
		context = context,
		next_source = false,
		cursor = false,
		running = false,
		stale = false,
		checked = -1,
		watched = true,
		version = false,
		is_prop = false,
		first_read = true,
		owned = false,
		release = graph.unlink,
	}
	scope.adopt(current.owner, node)
	return node
end

local function execute(node: Effect): runtime.Failure?
	node.checked = 0
	local ok, result = graph.execute(node)
	return if ok then nil else result
end

local function stop_restless()
	local names: { string } = {}
	for _, node in restless do
		local name = graph.describe(node.run, "the effect")
		if #names < 8 and not string.find(name, " at %[") and not table.find(names, name) then
			table.insert(names, name)
		end
	end
	runtime.fail(`effects keep waking each other in a cycle, and were stopped: {table.concat(names, ", ")}`)
end

local function update(node: Effect)
	local owner: any = node.stale and node.parent
	while owner do
		if owner.stale and not owner.version and not owner.is_prop then
			update(owner)
			break
		end
		owner = owner.parent
	end
	if not node.stale then
		return
	elseif node.is_prop then
		live.suspect(node :: any)
		return
	end
	node.stale = false
	if node.checked >= 0 then
		if not graph.changed(node) then
			return
		end
		node.runs = if node.flush == flushes then node.runs + 1 else 1
		node.flush = flushes
		if node.runs == MAX_RUNS // 2 then
			table.insert(restless, node)
		elseif node.runs > MAX_RUNS then
			graph.refresh_sources(node)
			scope.fail(node, (select(2, xpcall(stop_restless, runtime.capture))))
			return
		end
	end
	local failure = execute(node)
	if failure then
		scope.fail(node, failure)
	end
end

local function older(a: Effect, b: Effect): boolean
	return a.id < b.id
end

-- `table.clear` costs as much as the table has ever held, so it is kept for when that is in proportion.
local most_queued = 0
local function empty(array: { Effect }, count: number)
	most_queued = math.max(most_queued, count)
	if 16 * count > most_queued then
		table.clear(array)
		return
	end
	for i = count, 1, -1 do
		array[i] = nil
	end
end

local function run_round()
	local count, last = #queue, 0
	table.move(queue, 1, count, 1, round)
	empty(queue, count)
	for _, node in ipairs(round) do
		if node.id < last then
			table.sort(round, older)
			break
		end
		last = node.id
	end
	for at = 1, count do
		update(round[at])
	end
	empty(round, count)
end

local function drain_queue()
	while queue[1] or current.has_stale_props do
		if queue[1] then
			run_round()
		else
			live.run()
		end
	end
end

local function drain(_: any): any
	flushes += 1
	current.batching = true
	local ok, failure = scope.attempt(current.owner, current.context, drain_queue)
	current.batching = false
	table.clear(restless)
	if not ok then
		-- Only a stack overflow gets here. What was left waits for the next flush.
		table.move(round, 1, #round, #queue + 1, queue)
		table.clear(round)
		runtime.report(failure)
	end
	return nil
end

-- Runs what is stale, unless a batch will.
local function flush()
	if not current.batching and (queue[1] or current.has_stale_props) then
		without_waiting(drain, nil)
	end
end
effect.flush = flush

-- An effect that first runs in the next flush. Mounting uses it so that nesting costs no stack.
function effect.queued(run: any, context: scope.Context): Effect
	local node = new(run, context)
	if not node.disposed then
		node.stale = true
		table.insert(queue, node)
	end
	return node
end

function effect.immediate(run: () -> ())
	scope.expect_function(run, "ui.effect's argument")
	local node = new(run, current.context)
	if node.disposed then
		return
	end
	local batching = current.batching
	current.batching = true
	local failure = without_waiting(execute, node)
	current.batching = batching
	if failure then
		scope.dispose(node)
	end
	flush()
	if failure then
		runtime.raise(failure)
	end
end

-- Calls `run` with one field of `current` changed, and puts that back however the call ends.
local function restore(field: string, value: any, ok: boolean, ...: any): ...any
	(current :: any)[field] = value
	if field == "batching" then
		flush()
	end
	if not ok then
		runtime.raise((...))
	end
	return ...
end

function effect.with(field: string, value: any, run: (...any) -> ...any, ...: any): ...any
	local outer = (current :: any)[field];
	(current :: any)[field] = value
	return restore(field, outer, xpcall(run, runtime.capture, ...))
end

return effect
