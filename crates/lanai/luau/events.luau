--!strict
-- Calls the handlers of mounted nodes. Rust names one by its mount, and the places of its function and its
-- context among that mount's values.

local effect = require("./effect")
local native = require("./native")
local scope = require("./scope")
local tasks = require("./tasks")

local events = {}
local values_of, owners = scope.mount_values, scope.mount_owners

-- Returns whether the handler stopped the event.
function events.dispatch(key: number, run: number, context: number, ...: any): boolean
	local values, owner = values_of[key], owners[key]
	return owner and tasks.call(values[run], owner, values[context], ...)
end

-- Sends an event from a control to the script's handlers, from the control upwards.
function events.emit(id: native.Id, event: string, value: any)
	local at, key, run, context = native.listener(id, event, true)
	while at and not events.dispatch(key, run, context, value) do
		at, key, run, context = native.listener(at, event, false)
	end
end

local payload: any

-- Takes the payload of the node whose drag has begun; with no arguments, lets go of it.
function events.pick_up(key: number?, value: number, context: number)
	local values, owner = key and values_of[key], key and owners[key]
	payload = if owner then values[value] else nil
	if type(payload) == "function" then
		local ok, result = scope.attempt(owner, values[context], payload)
		payload = if ok then result else nil
		if not ok then
			scope.fail(owner, result)
			effect.flush()
		end
	end
end

function events.drop(key: number, run: number, context: number, x: number, y: number): boolean
	return payload ~= nil and events.dispatch(key, run, context, payload, x, y)
end

return events
