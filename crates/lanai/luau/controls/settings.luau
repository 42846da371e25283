--!strict
-- How a control reads the props that the script gave it.

local events = require("../events")
local native = require("../native")
local reactive = require("../reactive")

export type Given = { [string]: any }

local settings = {}

local function getter<T>(id: native.Id, source: any, name: string, default: T): () -> T
	if type(source) ~= "function" then
		return function(): T
			return if source == nil then default else source
		end
	end
	return function(): T
		local value = (source :: any)()
		-- The default's type is a right one, though not every number is.
		local kind = type(value)
		if kind ~= type(default) or kind == "number" or kind == "table" then
			native.check(id, name, value)
			return if value == nil then default else value
		end
		return value
	end
end

-- A getter for one prop, fixed or live.
function settings.get<T>(id: native.Id, given: Given, name: string, default: T): () -> T
	return getter(id, given[name], name, default)
end

-- A getter for `value`, and a function that takes the user's change to it. A state is written,
-- any other getter is not, and a fixed value is where the control starts.
function settings.bind<T>(id: native.Id, given: Given, default: T): (() -> T, (T) -> ())
	local source: any = if type(given.value) == "function" then given.value else reactive.state(given.value)
	local get = getter(id, source, "value", default)
	local function change(value: T)
		if value ~= get() then
			if native.is_state(source) then
				(source :: any)(value)
			end
			events.emit(id, "on_change", value)
		end
	end
	return get, change
end

function settings.percent(fraction: number): string
	return string.format("%.4f%%", 100 * fraction)
end

-- How far `value` lies from `low` to `high`, from 0 to 1.
function settings.fraction(value: number, low: number, high: number): number
	return if high > low then math.clamp((value - low) / (high - low), 0, 1) else 0
end

return settings
