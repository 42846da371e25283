--!strict
-- How a control reads the props that the script gave it.

local native = require("../native")
local reactive = require("../reactive")
local tasks = require("../tasks")

export type Given = { [string]: any }

local settings = {}

-- A getter for one prop, fixed or live.
function settings.get<T>(id: native.Id, given: Given, name: string, default: T): () -> T
	local source = given[name]
	return function(): T
		local value = source
		if type(source) == "function" then
			value = (source :: any)()
			native.check(id, name, value)
		end
		return if value == nil then default else value
	end
end

-- A getter for `value`, and a function that takes the user's change to it. A state is written,
-- any other getter is not, and a fixed value is where the control starts.
function settings.bind<T>(id: native.Id, given: Given, default: T): (() -> T, (T) -> ())
	local source: any = if type(given.value) == "function" then given.value else reactive.state(given.value)
	local writable = native.is_state(source)
	local get = settings.get(id, { value = source }, "value", default)
	local function change(value: T)
		if value ~= get() then
			if writable then
				(source :: any)(value)
			end
			tasks.emit(id, "on_change", value)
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
