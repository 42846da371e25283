--!strict
-- The listeners to the host's events, and the functions that a script exports. Each lasts as long as its owner.

local effect = require("./effect")
local graph = require("./graph")
local runtime = require("./runtime")
local scope = require("./scope")
local tasks = require("./tasks")

type Callback = { run: any, owner: scope.Scope, context: scope.Context }

local messages = {}

-- By event, and then by age.
local listeners: { [string]: { [number]: Callback } } = {}
local exports: { [string]: Callback } = {}

local function callback(run: any): Callback
	return { run = run, owner = scope.current.owner, context = scope.current.context }
end

function messages.listen(name: string, run: any): () -> ()
	scope.expect_function(run, `a listener to the host's {name}`)
	local all, id = listeners[name] or {}, graph.next_id()
	listeners[name], all[id] = all, callback(run)
	local function stop()
		all[id] = nil
	end
	scope.cleanup(stop)
	return stop
end

function messages.deliver(name: string, event: any)
	local all, ids = listeners[name] or {}, {}
	for id in all do
		table.insert(ids, id)
	end
	table.sort(ids)
	for _, id in ids do
		-- An earlier one may have removed it.
		local listener = all[id]
		if listener then
			tasks.call(listener.run, listener.owner, listener.context, event)
		end
	end
end

function messages.export(functions: { [string]: any })
	if type(functions) ~= "table" then
		runtime.fail("ui.export takes a table of functions, as in ui.export { open = function() end }")
	end
	for name, run in functions do
		if type(name) ~= "string" then
			runtime.fail("each export needs a name, as in ui.export { open = function() end }")
		end
		scope.expect_function(run, `the export '{name}'`)
		local export = callback(run)
		exports[name] = export
		scope.cleanup(function()
			if exports[name] == export then
				exports[name] = nil
			end
		end)
	end
end

-- Says whether there is such an export, and gives its result.
function messages.call(name: string, argument: any): (boolean, any)
	local export = exports[name]
	if not export then
		return false, nil
	end
	local ok, result = effect.with("batching", true, scope.attempt, export.owner, export.context, export.run, argument)
	if not ok then
		runtime.raise(result)
	end
	return true, result
end

return messages
