--!strict
-- Brings mounted nodes to life. Rust mounts a whole subtree at once, and hands back the array of its Luau values,
-- and a job for each that must run. Handlers need none: Rust finds them in that array.

local graph = require("./graph")
local live = require("./live")
local native = require("./native")
local scope = require("./scope")

-- As in src/stage/jobs.rs. A job is its kind, a node, a detail, and the places of a value and of its context.
local LIVE, FILL, GIVE, CONTROL = 1, 2, 3, 4
local JOB = 5

-- What one call of Rust has mounted.
export type Mounted = {
	key: number,
	values: { any },
	owner: scope.Scope,
	last_prop: any,
	release: (any) -> (),
	owned: false,
	disposed: boolean,
}

local mount = {}
local current = scope.current

-- By the numbers that Rust knows them by, which are given again once they are free.
local mounts: { any } = {}
local free: { number } = {}
mount.mounts = mounts

-- The animation behind each getter that ui.tween or ui.spring made.
local animations: { [any]: any } = setmetatable({}, { __mode = "k" }) :: any
mount.animations = animations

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

local function release(mounted: Mounted)
	mounts[mounted.key] = false
	table.insert(free, mounted.key)
	live.dispose(mounted.last_prop)
end

local function run_jobs(mounted: Mounted, jobs: { number })
	local values, outer, first_id = mounted.values, current.context, graph.next_id(#jobs)
	local given: any = NOTHING_GIVEN
	for i = 1, #jobs, JOB do
		local kind, id, detail, value, context = jobs[i], jobs[i + 1], jobs[i + 2], values[jobs[i + 3]], values[jobs[i + 4]]
		if kind == LIVE then
			if not (animations[value] and native.follow(id, detail, animations[value])) then
				mounted.last_prop = live.new(first_id + i - 1, value, context, id, detail, mounted.last_prop)
			end
		elseif kind == GIVE then
			given = if given == NOTHING_GIVEN then {} else given
			given[prop_names[detail]] = value
		else
			current.context = context
			if kind == FILL then
				value(id)
			elseif kind == CONTROL then
				controls[detail](id, given)
				given = NOTHING_GIVEN
			else
				context.follow_theme()
			end
			-- What that made is older than the props after it.
			current.context, first_id = outer, graph.next_id(#jobs)
		end
	end
end

local function next_key(): number
	return free[#free] or #mounts + 1
end

-- Makes what Rust has just mounted under `next_key()` part of the current scope.
local function start(key: number, values: { any }?, jobs: { number }?)
	if not values then
		return
	end
	local owner = current.owner
	local mounted: Mounted =
		{ key = key, values = values, owner = owner, last_prop = false, release = release, owned = false, disposed = false }
	mounts[key] = mounted
	table.remove(free)
	scope.adopt(owner, mounted)
	if jobs and not mounted.disposed then
		run_jobs(mounted, jobs)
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
	local skin, key = native.skin(props), next_key()
	start(key, native.apply_skin(skin, key, id))
end

-- What one call of a builder made: its scope, and its node unless it failed.
export type Built = scope.Scope & { node: any }

local function build_into(built: Built, parent: native.Id, before: native.Id?, build: any, ...: any)
	local child = build(...)
	local key = next_key()
	local id, values, jobs = native.mount(child, key, parent, before)
	built.node = id
	start(key, values, jobs)
end

function mount.remove(built: Built)
	scope.dispose(built)
	if built.node then
		native.remove(built.node)
		built.node = false
	end
end

-- Calls a builder in a scope of its own, and mounts what it returns.
function mount.build(built: Built, parent: native.Id, before: native.Id?, build: any, ...: any)
	local ok, failure = scope.attempt(built, current.context, build_into, built, parent, before, build, ...)
	if not ok then
		-- Before it is disposed, since it may be the boundary itself.
		scope.fail(built, failure)
		mount.remove(built)
	end
end

return mount
