--!strict
-- The reactive functions that scripts see.

local effect = require("./effect")
local graph = require("./graph")
local native = require("./native")
local runtime = require("./runtime")
local scope = require("./scope")

export type Getter<T> = () -> T
export type State<T> = (() -> T) & ((T) -> ())

local reactive = {}
local current = scope.current
local same, touch, flush = graph.same, graph.touch, effect.flush

local function write(cell: graph.Source, value: any, name: string?)
	if current.pure then
		runtime.fail(
			`cannot write {if name then `the state '{name}'` else "a state"} inside {current.pure}: `
				.. "write it in a handler or an effect, or derive the value with ui.memo"
		)
	end
	if type(value) == "table" or not same(value, cell.value) then
		cell.value = value
		touch(cell)
		flush()
	end
end

-- The state that reads and writes a cell.
function reactive.wrap(cell: graph.Source, name: string?): any
	return graph.accessor(cell, write, name)
end

-- Told of each state as it is made, if states are kept across reloads or inspected.
reactive.on_state = nil :: ((graph.Source, name: string?) -> ())?

function reactive.state<T>(initial: T, name: string?): State<T>
	if name ~= nil and type(name) ~= "string" then
		runtime.fail(`a state's name must be a string, not a {typeof(name)}`)
	end
	local state, cell = graph.state(initial, write, name)
	local on_state = reactive.on_state
	if on_state then
		on_state(cell, name)
	end
	return state
end

-- Changes a cell as a memo would change: only if the value is another.
function reactive.assign(cell: graph.Source, value: any)
	if not same(value, cell.value) then
		cell.value = value
		touch(cell)
	end
end

local function memo_getter(memo: graph.Observer): () -> any
	local function getter(...: any): any
		if select("#", ...) > 0 then
			runtime.fail("a memo cannot be written: write the state that it reads")
		end
		return if graph.is_fresh(memo) then graph.pull(memo) else effect.without_waiting(graph.pull, memo)
	end
	return getter
end

native.mark_getter(reactive.wrap(graph.cell(nil)), true)
native.mark_getter(graph.getter(graph.cell(nil)))
native.mark_getter(memo_getter({} :: any))

function reactive.memo<T>(run: () -> T): Getter<T>
	scope.expect_function(run, "ui.memo's argument")
	local memo: any = {
		run = run,
		parent = scope.claim(),
		unlisted = true,
		context = current.context,
		next_source = false,
		cursor = false,
		running = false,
		stale = false,
		checked = -1,
		version = 0,
		watched = false,
		first = false,
		is_prop = false,
		first_read = true,
		reader = 0,
	}
	return memo_getter(memo)
end

reactive.is_state = native.is_state
reactive.effect = effect.immediate
reactive.cleanup = scope.cleanup

function reactive.batch(run: () -> ...any): ...any
	scope.expect_function(run, "ui.batch's argument")
	return effect.with("batching", true, run)
end

function reactive.untrack(run: () -> ...any): ...any
	scope.expect_function(run, "ui.untrack's argument")
	return effect.with("observer", false, run)
end

-- Stands for nil in a context.
local NOTHING = {}

function reactive.provide(key: any, value: any, run: () -> ...any): ...any
	scope.expect_function(run, "provide's second argument")
	local context = table.clone(current.context)
	context[key] = if value == nil then NOTHING else value
	return effect.with("context", context, run)
end

function reactive.context<T>(default: T): any
	local function lookup(key: any): T?
		local value = current.context[key]
		return if value == nil then default elseif rawequal(value, NOTHING) then nil else value
	end
	return table.freeze(setmetatable({ provide = reactive.provide }, table.freeze({ __call = lookup })))
end

return reactive
