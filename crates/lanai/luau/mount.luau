--!strict
-- Brings mounted nodes to life. Rust mounts a whole subtree at once, and hands back the array of its Luau values,
-- and a job for each region and control. Handlers and live props need none: Rust finds them in that array.

local native = require("./native")
local runtime = require("./runtime")
local scope = require("./scope")

-- As in src/stage/jobs.rs. A job is its kind, a node, a detail, and the places of a value and of its context.
local FILL, GIVE, CONTROL = 1, 2, 3
local JOB = 5

local mount = {}
local current = scope.current
local values_of, owners, free = scope.mount_values, scope.mount_owners, scope.free_mounts

local NOTHING_GIVEN = table.freeze({})

local function remembered(make: (number) -> any): { [number]: any }
	local function index(known: any, key: number): any
		known[key] = make(key)
		return known[key]
	end
	return setmetatable({}, { __index = index }) :: any
end

local prop_names = remembered(native.prop_name)
local controls = remembered(function(element: number): any
	return (require :: any)("./controls/" .. native.element_name(element))
end)

local function run_jobs(values: { any }, jobs: { number })
	local outer, given = current.context, NOTHING_GIVEN :: any
	for i = 1, #jobs, JOB do
		local kind, id, detail, value = jobs[i], jobs[i + 1], jobs[i + 2], values[jobs[i + 3]]
		if kind == GIVE then
			-- With room for what most controls are given.
			given = if given == NOTHING_GIVEN then { value = nil } else given
			given[prop_names[detail]] = value
			continue
		end
		local context = values[jobs[i + 4]]
		current.context = context
		if kind == FILL then
			value(id)
		elseif kind == CONTROL then
			controls[detail](id, given)
			given = NOTHING_GIVEN
		else
			context.follow_theme()
		end
		current.context = outer
	end
end

local function next_key(): number
	return if #free > 0 then free[#free] else #values_of + 1
end

-- Makes what Rust has just mounted under `next_key()` part of the current scope.
local function start(key: number, values: { any }?, jobs: { number }?)
	if not values then
		return
	end
	local owner = current.owner
	values_of[key], owners[key], current.has_stale_props = values, owner, true
	if #free > 0 then
		free[#free] = nil
	end
	if owner.owned == false and not owner.disposed then
		owner.owned = key
	else
		scope.adopt(owner, key)
	end
	if jobs and not owner.disposed then
		run_jobs(values, jobs)
	end
end

-- Mounts a child of any form, as part of the current scope, and returns the node that stands for it.
function mount.child(child: any, parent: native.Id, before: native.Id?): native.Id
	local key = next_key()
	local id, values, jobs = native.mount(child, key, parent, before)
	start(key, values, jobs)
	return id
end

-- Lays a control's default props and children under the script's own.
function mount.skin(id: native.Id, props: { [any]: any })
	local key = next_key()
	start(key, native.apply_skin(props, key, id))
end

-- What one call of a builder made: its scope, and its node unless it failed.
export type Built = scope.Scope & { node: any }

-- Mounts what a builder has returned. `built` is the current scope.
local function attach(built: Built, child: any, parent: native.Id, before: native.Id?)
	local key = next_key()
	local id, values, jobs = native.mount(child, key, parent, before)
	built.node = id
	start(key, values, jobs)
end
mount.attach = attach

local function build_into(built: Built, parent: native.Id, before: native.Id?, build: any, a: any, b: any)
	attach(built, if a == nil then build() else build(a, b), parent, before)
end

function mount.remove(built: Built)
	scope.dispose(built)
	local node = built.node
	if node then
		built.node = false
		native.remove(node)
	end
end

function mount.abandon(built: Built, failure: any)
	-- Before it is disposed, since it may be the boundary itself.
	scope.fail(built, failure)
	mount.remove(built)
end

-- Calls a builder with two arguments or none, in a scope of its own, and mounts what it returns.
function mount.build(built: Built, parent: native.Id, before: native.Id?, build: any, a: any, b: any)
	local owner, context, observer = current.owner, current.context, current.observer
	current.owner, current.observer = built, false
	local ok, failure = xpcall(build_into :: any, runtime.capture, built, parent, before, build, a, b)
	current.owner, current.context, current.observer = owner, context, observer
	if not ok then
		mount.abandon(built, failure)
	end
end

return mount
