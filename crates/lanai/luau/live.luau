--!strict
-- Runs live props and texts. Rust keeps them, with the states that each has read, and hands over the stale ones
-- in turn. They cannot write, so they run after all effects, and share one protected call.
--
-- All run as the same spare observer, until one claims it by reading a memo or by owning something. That one
-- keeps it, and the others get a new spare.

local graph = require("./graph")
local native = require("./native")
local runtime = require("./runtime")
local scope = require("./scope")

export type Prop = graph.Observer & {
	-- Once it is claimed: whose it is.
	node: native.Id,
	slot: number,
}

local live = {}
local current, values_of, owners, observers = scope.current, scope.mount_values, scope.mount_owners, scope.mount_observers
local next_prop, key_of = native.next_prop, graph.key_of

-- The animation behind each getter that ui.tween or ui.spring made.
local animations: { [any]: any }?

-- Has the props that are given this getter follow its animation, with no Luau in between.
function live.animated(getter: any, animation: any)
	local all: any = animations or setmetatable({}, { __mode = "k" })
	animations, all[getter] = all, animation
end

local function new_observer(): Prop
	local prop: any = {
		id = graph.next_id(),
		run = true,
		parent = false,
		is_prop = true,
		is_claimed = false,
		first_read = false,
		next_source = false,
		cursor = false,
		running = graph.next_id(),
		stale = false,
		watched = true,
		version = false,
		owned = false,
		release = graph.unlink,
	}
	prop.cursor = prop
	return prop
end

local spare = new_observer()
-- The observer of the prop that is running, unless it is the spare.
local claimed: Prop?
-- Whether any prop has ever claimed one.
local has_observers = false
-- The observers whose memos may have changed.
local suspects: { Prop } = {}

function live.suspect(prop: Prop)
	table.insert(suspects, prop)
	current.has_stale_props = true
end

local function reopen(prop: Prop)
	scope.clean(prop)
	prop.running, prop.cursor, prop.stale = graph.next_id(), prop, false
end

-- Ends a run as a claimed observer.
local function close(prop: Prop)
	graph.finish(prop)
	local node, slot, mount, at = native.observe_prop()
	if prop == spare then
		spare, prop.node, prop.slot, has_observers = new_observer(), node, slot, true
		observers[mount] = observers[mount] or {}
		observers[mount][at] = prop
		scope.adopt(prop.parent :: scope.Scope, prop)
	end
	claimed = nil
end

local function run_stale()
	local observer = spare
	current.owner, current.observer, current.pure = observer, observer, "a live prop"
	local mount, at, context = next_prop()
	while mount ~= 0 do
		if mount < 0 then
			-- It has never run, or it has an observer.
			mount = -mount
			local animation = animations and (animations :: any)[values_of[mount][at]]
			local known = has_observers and observers[mount]
			if animation and native.follow(animation) then
				mount, at, context = next_prop(false)
				continue
			elseif known and known[at] then
				observer = known[at]
				reopen(observer)
				claimed, current.owner, current.observer = observer, observer, observer
			end
		end
		local values = values_of[mount]
		local run = values[at]
		observer.parent, observer.first_read, current.context = owners[mount], false, values[context]
		local value = run()
		local cell = observer.first_read
		if observer.is_claimed then
			close(observer)
			-- A wrong result is still reported to its owner.
			observer, spare.parent = spare, observer.parent
			current.owner, current.observer = observer, observer
		end
		mount, at, context = next_prop(cell and (cell.key or key_of(cell)), value, run)
	end
end

local function check_suspects()
	local all = suspects
	suspects = {}
	for _, suspect in all do
		if suspect.stale then
			suspect.stale = false
			if graph.changed(suspect) then
				native.wake_prop(suspect.node, suspect.slot)
				current.has_stale_props = true
			end
		end
	end
end

-- Runs the stale props, as far as the first that fails. `current.has_stale_props` then says whether any are left.
function live.run()
	local depth = graph.depth()
	current.has_stale_props = false
	local ok, failure = scope.attempt(current.owner, current.context, run_stale)
	local last = claimed or spare
	local owner = last.parent
	if not ok then
		graph.unwind(depth)
		if last.is_claimed then
			close(last)
		end
		native.abandon_prop(last.first_read and key_of(last.first_read))
		current.has_stale_props = true
	end
	spare.parent, spare.first_read = nil, false
	if not ok then
		scope.fail(owner, failure :: runtime.Failure)
	elseif suspects[1] then
		check_suspects()
	end
end

return live
