--!strict
-- Live props and texts. Each is an observer whose result goes to a slot of a mounted node. They cannot write, so a
-- run of them shares one protected call, and Rust hears only of results that differ.

local graph = require("./graph")
local native = require("./native")
local runtime = require("./runtime")
local scope = require("./scope")

export type Prop = graph.Observer & {
	node: native.Id,
	slot: number,
	-- The one that was mounted before it, by the same call.
	older: any,
}

local live = {}
local current = scope.current
local queue, changed, finish, set = graph.queue, graph.changed, graph.finish, native.set

-- Numbers runs, downwards so as not to meet the graph's own.
local runs = -1
-- Which prop is running, for when it fails.
local position = 0

-- A prop that first runs in the next flush.
function live.new(id: number, run: any, context: scope.Context, node: native.Id, slot: number, older: any): Prop
	-- `false` stands for what is absent, since Luau finds a field that is there more quickly.
	local prop: any = {
		id = id,
		run = run,
		parent = current.owner,
		context = context,
		node = node,
		slot = slot,
		older = older,
		value = nil,
		next_source = false,
		cursor = false,
		running = false,
		stale = true,
		watched = true,
		version = false,
		owned = false,
		disposed = false,
	}
	table.insert(queue, prop)
	return prop
end

-- Ends a prop, and those that are older.
function live.dispose(prop: any)
	while prop do
		prop.disposed = true
		graph.unlink(prop)
		if prop.owned then
			scope.clean(prop)
		end
		prop = prop.older
	end
end

local function run_all(props: { Prop }, from: number, to: number): number
	current.pure = "a live prop"
	for i = from, to do
		local prop = props[i]
		local slot = prop.slot
		if not slot then
			return i
		elseif prop.stale then
			prop.stale, position = false, i
			local link = prop.next_source
			if not link or link.version ~= link.source.version or changed(prop) then
				if prop.owned then
					scope.clean(prop)
				end
				runs -= 1
				prop.running, prop.cursor = runs, prop
				current.owner, current.context, current.observer = prop, prop.context, prop
				local value = prop.run()
				if prop.cursor.next_source then
					finish(prop)
				end
				-- A table may have been changed in place.
				if type(value) == "table" then
					set(prop.node, slot, value, prop.run)
					prop.value = prop
				elseif value ~= prop.value then
					set(prop.node, slot, value, prop.run)
					prop.value = value
				end
			end
		end
	end
	return to + 1
end

-- Runs the stale props from one place in an array to another. Stops at an effect or after a failure, and gives the
-- place of the first that it has not seen to.
function live.run(props: { Prop }, from: number, to: number): number
	local depth = graph.depth()
	local ok, result = scope.attempt(current.owner, current.context, run_all, props, from, to)
	if ok then
		return result
	end
	local failed = position
	graph.unwind(depth)
	if props[failed].cursor then
		finish(props[failed])
	end
	scope.fail(props[failed], result :: runtime.Failure)
	return failed + 1
end

return live
