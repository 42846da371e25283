--!strict
-- Ties tasks to scopes, and runs handlers as tasks.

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

local function adopt(thread: thread)
	local owner = owners[thread] or current.owner
	owners[thread], contexts[thread] = owner, current.context
	if owner.tasks then
		owner.tasks[thread] = true
	elseif not owner.disposed then
		local owned = setmetatable({ [thread] = true }, WEAK) :: any
		owner.tasks = owned
		scope.adopt(owner, function()
			owner.tasks = nil
			for task in owned do
				runtime.cancel(task)
			end
		end)
	end
end

runtime.hooks.created = adopt

function runtime.hooks.waiting(thread: thread?)
	if thread and coroutine.isyieldable() then
		adopt(thread)
	elseif current.observer or current.batching then
		runtime.fail("an effect, memo, live prop or builder cannot wait: start a task with task.spawn")
	end
end

function runtime.hooks.resume(thread: thread, ...: any): (boolean, any)
	local owner, context, observer, pure, batching =
		current.owner, current.context, current.observer, current.pure, current.batching
	local task_owner = owners[thread] or owner
	if task_owner.disposed then
		runtime.cancel(thread)
		return true, nil
	end
	current.owner, current.context, current.observer, current.pure = task_owner, contexts[thread] or context, nil, nil
	local ok, result = coroutine.resume(thread, ...)
	current.owner, current.context, current.observer, current.pure, current.batching =
		owner, context, observer, pure, batching
	if not ok and scope.boundary_of(task_owner) then
		scope.fail(task_owner, runtime.capture(result, thread))
		ok, result = true, nil
	end
	effect.flush()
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

-- Calls the handler with this key, as one batch. Returns whether it stopped the event.
function tasks.dispatch(key: number, ...: any): boolean
	local handler = scope.handlers[key]
	if not handler then
		return false
	end
	local thread = if idle and coroutine.status(idle) == "suspended" then idle else coroutine.create(serve)
	local owner, context, batching = current.owner, current.context, current.batching
	idle = nil
	current.owner, current.context, current.batching = handler.owner, handler.context, true
	runtime.step(thread, TOKEN, handler.run, ...)
	current.owner, current.context, current.batching = owner, context, batching
	local result = idle == thread and stopped
	effect.flush()
	return result
end

-- Sends an event from a control to the script's handlers, from the control upwards.
function tasks.emit(id: native.Id, event: string, value: any)
	local key, at = native.listener(id, event, true)
	while key and not tasks.dispatch(key, value) do
		key, at = native.listener(at, event, false)
	end
end

local payload: any

-- Takes the payload of the node whose drag has begun; with no key, lets go of it.
function tasks.pick_up(key: number?)
	local source = key and scope.handlers[key]
	payload = source and source.run
	if source and type(payload) == "function" then
		local ok, result = scope.attempt(source.owner, source.context, payload)
		payload = if ok then result else nil
		if not ok then
			scope.fail(source.owner, result)
			effect.flush()
		end
	end
end

function tasks.drop(key: number, x: number, y: number): boolean
	return payload ~= nil and tasks.dispatch(key, payload, x, y)
end

return tasks
