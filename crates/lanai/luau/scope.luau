--!strict
-- Ownership. Effects, tasks, handlers and cleanups belong to a scope and end with it, and an error
-- climbs the scopes to the nearest boundary.

local native = require("./native")
local runtime = require("./runtime")

export type Context = { [any]: any }

export type Scope = {
	parent: Scope?,
	-- Cleanups and scopes, oldest first.
	owned: any,
	disposed: boolean?,
	-- Lets go of whatever else refers to the scope.
	release: ((any) -> ())?,
	-- Makes the scope a boundary.
	catch: ((runtime.Failure) -> ())?,
	-- A memo's parent hears of it only once it owns something, so that an unused memo is just garbage.
	unlisted: boolean?,
	tasks: any,
	-- On the scope of a whole interface: its root.
	stage: native.Id?,
}

-- What the running code is part of.
export type Current = {
	owner: Scope,
	context: Context,
	-- The observer that reads are tracked for, or false.
	observer: any,
	-- What to call the running function if it writes, when it must not; or false.
	pure: any,
	batching: boolean,
}

local scope = {}

local current: Current = native.current
current.owner = { tasks = nil }
current.observer, current.pure, current.batching = false, false, false
scope.current = current

-- A scope that lives until it is disposed by hand.
function scope.new(parent: Scope?): Scope
	return { parent = parent, tasks = nil }
end

function scope.boundary_of(owner: Scope?): Scope?
	while owner and not (owner.catch and not owner.disposed) do
		owner = owner.parent
	end
	return owner
end

function scope.fail(owner: Scope?, failure: runtime.Failure)
	local boundary = scope.boundary_of(owner)
	local handle = boundary and boundary.catch or runtime.report
	handle(failure)
end

-- Calls `run` untracked and protected, as part of `owner`.
function scope.attempt(owner: Scope, context: Context, run: (...any) -> ...any, ...: any): (boolean, any)
	local outer, outer_context, observer, pure = current.owner, current.context, current.observer, current.pure
	current.owner, current.context, current.observer, current.pure = owner, context, false, false
	local ok, result = xpcall(run, runtime.capture, ...)
	current.owner, current.context, current.observer, current.pure = outer, outer_context, observer, pure
	return ok, result
end

local function end_one(owner: Scope, item: any)
	if type(item) == "table" then
		scope.dispose(item)
	else
		local ok, failure = scope.attempt(owner, current.context, item)
		if not ok then
			scope.fail(owner, failure)
		end
	end
end

-- Ends all that a scope owns, newest first.
function scope.clean(owner: Scope)
	local owned = owner.owned
	if owned then
		owner.owned = false
		for i = #owned, 1, -1 do
			end_one(owner, owned[i])
		end
	end
end

function scope.dispose(owner: Scope)
	if not owner.disposed then
		owner.disposed = true
		if owner.release then
			owner.release(owner)
		end
		scope.clean(owner)
	end
end

-- Gives a cleanup or a scope to `owner`. If that is gone already, it ends at once.
function scope.adopt(owner: Scope, item: any)
	if owner.unlisted then
		owner.unlisted = nil
		scope.adopt(owner.parent :: Scope, function()
			owner.unlisted = true
			scope.clean(owner)
		end)
	end
	if owner.disposed then
		end_one(owner, item)
	elseif owner.owned then
		table.insert(owner.owned, item)
	else
		owner.owned = { item }
	end
end

function scope.expect_function(value: unknown, what: string)
	if type(value) ~= "function" then
		runtime.fail(`{what} must be a function, not {if value == nil then "nil" else `a {typeof(value)}`}`)
	end
end

function scope.cleanup(run: () -> ())
	scope.expect_function(run, "ui.cleanup's argument")
	scope.adopt(current.owner, run)
end

return scope
