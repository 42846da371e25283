--!strict
-- Ties tasks to scopes. A task ends with its owner, unless it belongs to a handler's call, and it is that call,
-- or another for the same input, which removes the owner. It then goes on under the nearest owner that survives.

local effect = require("./effect")
local native = require("./native")
local runtime = require("./runtime")
local scope = require("./scope")

local tasks = {}
local current = scope.current

-- Weak, like a scope's own set of tasks: the scheduler holds a task for as long as it can still run.
local WEAK = { __mode = "k" }
local owners: { [thread]: scope.Scope } = setmetatable({}, WEAK) :: any
local contexts: { [thread]: scope.Context } = setmetatable({}, WEAK) :: any
-- The number of the handler's call that a task is, or was started by.
local calls: { [thread]: number } = setmetatable({}, WEAK) :: any
-- The input that was being handled then.
local inputs: { [thread]: number } = setmetatable({}, WEAK) :: any

-- The calls that are running, or whose writes are being flushed.
local acting: { number } = {}
-- The call that the running code is part of, for as long as `current.owner` is this.
local running_call: number?, running_owner: scope.Scope?
local last_call = 0

-- An effect ends what it owns each time that it runs, so it is no home for a task.
local function survivor(owner: any): scope.Scope
	while owner.parent and (owner.disposed or owner.run) do
		owner = owner.parent
	end
	return owner
end

local function is_acting(thread: thread): boolean
	local call, input = calls[thread], inputs[thread]
	return call ~= nil and (table.find(acting, call) ~= nil or input ~= nil and input == native.present_input())
end

local function assign(thread: thread, owner: scope.Scope)
	owners[thread] = owner
	if owner.tasks then
		owner.tasks[thread] = true
	elseif not owner.disposed then
		local owned = setmetatable({ [thread] = true }, WEAK) :: any
		owner.tasks = owned
		scope.adopt(owner, function()
			owner.tasks = nil
			for task in owned do
				if owner.disposed and is_acting(task) then
					assign(task, survivor(owner))
				else
					runtime.cancel(task)
				end
			end
		end)
	end
end

local function adopt(thread: thread)
	if not owners[thread] and current.owner == running_owner then
		calls[thread], inputs[thread] = running_call :: number, (running_call and native.present_input()) :: number
	end
	local owner = owners[thread] or current.owner
	contexts[thread] = current.context
	assign(thread, if owner.disposed and is_acting(thread) then survivor(owner) else owner)
end

function runtime.hooks.created(thread: thread, is_detached: boolean?)
	if is_detached then
		local interface: any = current.owner
		while interface and not interface.stage do
			interface = interface.parent
		end
		contexts[thread] = current.context
		assign(thread, interface or survivor(current.owner))
	else
		adopt(thread)
	end
end

function runtime.hooks.waiting(thread: thread?)
	if thread and coroutine.isyieldable() then
		adopt(thread)
	elseif current.observer or current.batching then
		runtime.fail("an effect, memo, live prop or builder cannot wait: start a task with task.spawn")
	end
end

-- Flushes, unless a batch will. The calls that led to that have then done acting.
local function finish_acting(outer: number)
	effect.flush()
	if outer == 0 or not current.batching then
		for i = #acting, outer + 1, -1 do
			acting[i] = nil
		end
	end
end

-- Whether the thread that is about to be resumed is a handler's new call.
local is_calling = false

function runtime.hooks.resume(thread: thread, ...: any): (boolean, any)
	local owner, context, observer, pure, batching =
		current.owner, current.context, current.observer, current.pure, current.batching
	local task_owner, call = owners[thread] or owner, if is_calling then last_call else calls[thread]
	is_calling = false
	if task_owner.disposed then
		runtime.cancel(thread)
		return true, nil
	end
	local outer_call, outer_owner, outer_acting = running_call, running_owner, #acting
	acting[outer_acting + 1], running_call, running_owner = call :: number, call, task_owner
	current.owner, current.context, current.observer, current.pure = task_owner, contexts[thread] or context, false, false
	local ok, result = coroutine.resume(thread, ...)
	current.owner, current.context, current.observer, current.pure, current.batching =
		owner, context, observer, pure, batching
	running_call, running_owner = outer_call, outer_owner
	if not ok and scope.boundary_of(task_owner) then
		-- What failed does not outlive the branch that its failure removes.
		table.remove(acting, if call then outer_acting + 1 else #acting + 1)
		table.clear(inputs)
		scope.fail(task_owner, runtime.capture(result, thread))
		ok, result = true, nil
	end
	finish_acting(outer_acting)
	return ok, result
end

-- Handlers that do not wait all run on one coroutine, so that a call makes no garbage. Scripts can
-- reach that coroutine, so a call counts only if it comes with the token.
local TOKEN = {}
local idle: thread?
local stopped = false

local function invoke(token: any, run: any, ...: any): boolean
	return token == TOKEN and run(...) == true
end

local function serve(...: any)
	local thread = coroutine.running()
	local result = invoke(...)
	while not owners[thread] do
		idle, stopped = thread, result
		result = invoke(coroutine.yield())
	end
end

-- Calls a function as a handler: in a task of its own, as one batch. Returns whether it stopped the event.
function tasks.call(run: any, owner: scope.Scope, context: scope.Context, ...: any): boolean
	local thread = if idle and coroutine.status(idle) == "suspended" then idle else coroutine.create(serve)
	local outer, outer_context, batching, outer_acting = current.owner, current.context, current.batching, #acting
	idle, last_call, is_calling = nil, last_call + 1, true
	-- It holds the place below the call's own, so that the call is still acting when its batch is flushed.
	acting[outer_acting + 1] = 0
	current.owner, current.context, current.batching = owner, context, true
	runtime.step(thread, TOKEN, run, ...)
	current.owner, current.context, current.batching = outer, outer_context, batching
	local result = idle == thread and stopped
	finish_acting(outer_acting)
	return result
end

return tasks
