--!strict
-- ui.selector: a change of which key is chosen wakes only the readers of the old key and the new.

local effect = require("./effect")
local graph = require("./graph")
local reactive = require("./reactive")
local scope = require("./scope")

local selector = {}
local current = scope.current

function selector.selector<K>(getter: () -> K): (key: K) -> boolean
	scope.expect_function(getter, "ui.selector's argument")
	local chosen: () -> any = reactive.memo(getter)
	-- A cell for each key that something reads. Its readers keep it alive.
	local cells: { [any]: graph.Source } = setmetatable({}, { __mode = "v" }) :: any
	local known: any

	local function cell_key(key: any): any
		return if key == nil then cells elseif key ~= key then chosen else key
	end

	local function catch_up(key: any)
		if not graph.same(key, known) then
			local old, new = cells[cell_key(known)], cells[cell_key(key)]
			known = key
			if old then
				graph.touch(old)
			end
			if new then
				graph.touch(new)
			end
		end
	end

	effect.immediate(function()
		catch_up(chosen())
	end)

	local function is(key: K): boolean
		local observer = current.observer
		if observer then
			local cell = cells[cell_key(key)] or graph.cell(nil)
			cells[cell_key(key)] = cell
			-- Inside a batch the effect has yet to run, and this answer must not be taken for the one before.
			catch_up(effect.with("observer", false, chosen))
			graph.read_and_keep(cell)
			return graph.same(key, known)
		end
		return graph.same(key, chosen())
	end
	return is
end

return selector
