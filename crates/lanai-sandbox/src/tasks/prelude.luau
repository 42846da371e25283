--!strict
-- The half of the runtime that has to be Luau, because it yields or resumes: the `task` library, the
-- waiting side of slow host functions, and the parts of the standard library that the sandbox adjusts.
-- Rust keeps the queue, so a script that is stopped here leaves it whole.

export type Failure = { value: unknown, message: string }
type Arguments = { [number]: any, n: number }
type Host = {
	-- Schedules a thread: after `seconds`, or at the end of this step if there are none.
	arm: (thread, seconds: number?, Arguments?) -> number,
	-- Unschedules one wake-up of a thread, or all. Says whether there was any.
	disarm: (thread, id: number?) -> boolean,
	clock: () -> number,
	capture: (unknown, thread?) -> Failure,
	raise: (Failure) -> never,
	report: (Failure) -> (),
	fail: (string) -> never,
	traceback: (thread?, skip: number) -> string,
}
type Hooks = {
	resume: (thread, ...any) -> (boolean, ...any),
	created: ((thread, is_detached: boolean?) -> ())?,
	-- It gets nil outside any coroutine, where the wait is then refused.
	waiting: ((thread?) -> ())?,
}

local host: Host, seed: number, epoch: number = ...
local arm, disarm, clock = host.arm, host.disarm, host.clock
local capture, report, fail = host.capture, host.report, host.fail
local close, running, status, yield = coroutine.close, coroutine.running, coroutine.status, coroutine.yield

local hooks: Hooks = { resume = coroutine.resume }

-- Threads that were cancelled while they ran. Luau cannot close those until they yield.
local doomed: { [thread]: true? } = setmetatable({}, { __mode = "k" }) :: any

local function cancel(thread: thread)
	disarm(thread)
	local state = status(thread)
	if state == "suspended" then
		close(thread)
	elseif state ~= "dead" then
		doomed[thread] = true
	end
end

local function step(thread: thread, ...: any)
	local ok, thrown = hooks.resume(thread, ...)
	if not ok then
		disarm(thread)
		report(capture(thrown, thread))
	elseif doomed[thread] then
		cancel(thread)
	end
end

local function wake(thread: thread, arguments: Arguments?, ...: any)
	if doomed[thread] then
		cancel(thread)
	elseif status(thread) ~= "suspended" then
		return
	elseif arguments then
		step(thread, table.unpack(arguments, 1, arguments.n))
	else
		step(thread, ...)
	end
end

local function thread_for(job: any, caller: string): thread
	if type(job) == "function" then
		local thread = coroutine.create(job)
		if hooks.created then
			hooks.created(thread)
		end
		return thread
	elseif type(job) ~= "thread" then
		fail(`{caller} needs a function or a thread, not a {typeof(job)}`)
	elseif status(job) == "dead" or (caller == "task.spawn" and status(job) ~= "suspended") then
		fail(`{caller} cannot resume a {status(job)} thread`)
	end
	return job
end

local function seconds_for(seconds: any, caller: string): number
	if seconds ~= nil and (type(seconds) ~= "number" or seconds ~= seconds) then
		fail(`{caller} needs a number of seconds, not {if seconds ~= seconds then "NaN" else `a {typeof(seconds)}`}`)
	end
	return seconds or 0
end

-- The running thread, which is about to wait.
local function waiter(): thread
	local thread = running()
	if hooks.waiting then
		hooks.waiting(thread)
	end
	if not coroutine.isyieldable() then
		fail("cannot wait here: only a task can, and not inside a module's body, a metamethod or a host call")
	end
	while doomed[thread] do
		yield()
	end
	return thread
end

local function schedule(thread: thread, seconds: number?, ...: any): thread
	arm(thread, seconds, if select("#", ...) > 0 then table.pack(...) else nil)
	return thread
end

local task = {}

function task.spawn(job: any, ...: any): thread
	local thread = thread_for(job, "task.spawn")
	step(thread, ...)
	return thread
end

function task.detach(job: any, ...: any): thread
	if type(job) ~= "function" then
		fail(`task.detach needs a function, not a {typeof(job)}`)
	end
	local thread = coroutine.create(job)
	if hooks.created then
		hooks.created(thread, true)
	end
	step(thread, ...)
	return thread
end

function task.defer(job: any, ...: any): thread
	return schedule(thread_for(job, "task.defer"), nil, ...)
end

function task.delay(seconds: number?, job: any, ...: any): thread
	local delay = seconds_for(seconds, "task.delay")
	return schedule(thread_for(job, "task.delay"), delay, ...)
end

function task.wait(seconds: number?): number
	local delay = seconds_for(seconds, "task.wait")
	local thread, since = waiter(), clock()
	local id = arm(thread, delay)
	yield()
	-- The script may have resumed the thread before its time.
	disarm(thread, id)
	return clock() - since
end

function task.cancel(thread: thread)
	if type(thread) ~= "thread" then
		fail(`task.cancel needs a thread, not a {typeof(thread)}`)
	end
	cancel(thread)
end

local function answered(thread: thread, id: number, ok: boolean, ...: any): ...any
	if disarm(thread, id) then
		fail("a task was resumed while it waited for the host's answer")
	elseif not ok then
		fail(...)
	end
	return ...
end

local function slow(ask: (thread, ...any) -> number): (...any) -> ...any
	return function(...)
		local thread = waiter()
		return answered(thread, ask(thread, ...), yield())
	end
end

local function start(finish: (boolean, ...any) -> (), main: (...any) -> ...any, ...: any): thread
	return task.spawn(function(...)
		finish(xpcall(main, capture :: any, ...))
	end, ...)
end

local library: any = _G
local date, time, info = os.date, os.time, debug.info :: any
library.task = task
library.os.clock = clock
math.randomseed(seed)

function library.coroutine.close(thread: thread): (boolean, any)
	if type(thread) == "thread" and status(thread) == "suspended" then
		disarm(thread)
	end
	return close(thread)
end

function library.os.time(fields: any): number?
	return if fields == nil then (epoch + clock()) // 1 else time(fields)
end

-- Always in UTC: the time zone is part of the host's environment.
function library.os.date(format: string?, at: number?): any
	local utc = if type(format) == "string" then "!" .. string.gsub(format, "^!", "") else format
	return date(if utc == nil then "!%c" else utc, if at == nil then epoch + clock() else at)
end

-- Option "f" would hand out the trusted functions on the stack.
function library.debug.info(...: any): ...any
	local target, second, third = ...
	local options = if type(target) == "thread" then third else second
	if type(options) ~= "string" or string.find(options, "f", 1, true) then
		fail('debug.info needs a string of options, and "f" is not available')
	end
	-- This function's frame is passed over. Level 0 is `info` itself, as in Luau.
	local level = tonumber(if target == running() then second else target)
	if level and level >= 1 then
		return info(level + 1, options)
	end
	return info(...)
end

function library.debug.traceback(...: any): string
	local thread: thread?, message: any, level: any = ...
	if type(thread) ~= "thread" then
		thread, message, level = nil, ...
	end
	local stack = host.traceback(thread, math.max((level or 1) - 1, 0))
	return if message == nil then stack else `{message}\n{stack}`
end

local runtime = {
	capture = capture,
	raise = host.raise,
	report = report,
	fail = fail,
	step = step,
	cancel = cancel,
	hooks = hooks,
}
return runtime, wake, slow, start
