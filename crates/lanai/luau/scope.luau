--!strict
-- Ownership. Effects, tasks, handlers and cleanups belong to a scope and end with it, and an error
-- climbs the scopes to the nearest boundary.

local native = require("./native")
local runtime = require("./runtime")

export type Context = { [any]: any }

export type Scope = {
	parent: Scope?,
	-- Cleanups, scopes and the numbers of mounts, oldest first. One number alone needs no array.
	owned: any,
	disposed: boolean?,
	-- Lets go of whatever else refers to the scope.
	release: ((any) -> ())?,
	-- Makes the scope a boundary.
	catch: ((runtime.Failure) -> ())?,
	-- A memo's parent hears of it only once it owns something, so that an unused memo is just garbage.
	unlisted: boolean?,
	-- False on the spare observer of live props, until something refers to it.
	is_claimed: boolean?,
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
	has_stale_props: boolean,
}

local scope = {}

local current: Current = native.current
current.owner = { tasks = nil }
current.observer, current.pure, current.batching, current.has_stale_props = false, false, false, false
scope.current = current

-- What each call of Rust has mounted, by the number that Rust knows it by: the array of its Luau values, its owner,
-- and the observers of those of its live props that have one. A number is given again once it is free.
local mount_values: { any }, mount_owners: { any }, mount_observers: { any } = {}, {}, {}
local free_mounts: { number } = {}
scope.mount_values, scope.mount_owners, scope.mount_observers = mount_values, mount_owners, mount_observers
scope.free_mounts = free_mounts

-- Stands for the values of a mount that has ended, whose nodes may be there a little longer.
local ENDED = setmetatable({}, {
	__index = function()
		return function() end
	end,
})

local function end_mount(key: number)
	mount_values[key], mount_owners[key], mount_observers[key] = ENDED, false, false
	table.insert(free_mounts, key)
end

-- Says that something will go on referring to the current owner, and gives that.
function scope.claim(): Scope
	local owner = current.owner
	if owner.is_claimed == false then
		owner.is_claimed = true
	end
	return owner
end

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
	elseif type(item) == "number" then
		end_mount(item)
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
		if type(owned) == "number" then
			return end_mount(owned)
		end
		for i = #owned, 1, -1 do
			end_one(owner, owned[i])
		end
	end
end

function scope.dispose(owner: Scope)
	if owner.disposed then
		return
	end
	owner.disposed = true
	if owner.release then
		owner.release(owner)
	end
	local owned = owner.owned
	if type(owned) == "number" then
		-- As most rows are.
		owner.owned = false
		end_mount(owned)
	else
		scope.clean(owner)
	end
end

-- Gives a cleanup, a scope or a mount to `owner`. If that is gone already, it ends at once.
function scope.adopt(owner: Scope, item: any)
	if owner.unlisted then
		owner.unlisted = nil
		scope.adopt(owner.parent :: Scope, function()
			owner.unlisted = true
			scope.clean(owner)
		end)
	end
	if owner.is_claimed == false then
		owner.is_claimed = true
	end
	local owned = owner.owned
	if owner.disposed then
		end_one(owner, item)
	elseif type(owned) == "table" then
		table.insert(owned :: any, item)
	else
		owner.owned = if owned then { owned, item } else { item }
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
