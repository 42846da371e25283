--!strict
-- Brings mounted nodes to life. Rust mounts a whole subtree at once, and hands back a job for each
-- function in it: its kind, the node, a slot, the function, and the context in which it was given.

local effect = require("./effect")
local native = require("./native")
local scope = require("./scope")

-- As `Job` in src/stage/mount.rs.
local LIVE, HANDLER, REGION = 1, 2, 3

local mount = {}
local current = scope.current

-- The animation behind each getter that ui.tween or ui.spring made.
local animations: { [any]: any } = setmetatable({}, { __mode = "k" }) :: any
mount.animations = animations

local function apply(prop: any)
	local run = prop.run
	native.set(prop.node, prop.slot, (run()), run)
end

local function start(jobs: native.Jobs)
	local owner, outer = current.owner, current.context
	for i = 1, #jobs, 5 do
		local kind, id, slot, value, context = jobs[i], jobs[i + 1], jobs[i + 2], jobs[i + 3], jobs[i + 4] or outer
		if kind == LIVE then
			if not (animations[value] and native.follow(id, slot, animations[value])) then
				local prop: any = effect.queued(value, context)
				prop.apply, prop.node, prop.slot = apply, id, slot
			end
		elseif kind == HANDLER then
			scope.handlers[slot] = { run = value, owner = owner, context = context }
			scope.adopt(owner, slot)
		else
			current.context = context
			if kind == REGION then
				value(id)
			else
				(require :: any)("./controls/" .. slot)(id, value)
			end
			current.context = outer
		end
	end
end

-- Mounts a child of any form, as part of the current scope, and returns the node that stands for it.
function mount.child(child: any, parent: native.Id, before: native.Id?): native.Id
	local id, jobs = native.mount(child, parent, before)
	if jobs then
		start(jobs)
	end
	return id
end

-- Lays a control's default props and children under the script's own.
function mount.dress(id: native.Id, props: { [any]: any })
	local jobs = native.dress(id, native.skin(props))
	if jobs then
		start(jobs)
	end
end

-- What one call of a builder made: its scope, and its node unless it failed.
export type Built = scope.Scope & { node: native.Id? }

local function build_into(built: Built, parent: native.Id, before: native.Id?, build: any, ...: any)
	local id, jobs = native.mount((build(...)), parent, before)
	built.node = id
	if jobs then
		start(jobs)
	end
end

function mount.remove(built: Built)
	scope.dispose(built)
	if built.node then
		native.remove(built.node)
		built.node = nil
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
