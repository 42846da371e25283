--!strict
-- The named states. Editing a value writes it.

local kit = require("@lanai/kit")
local parts = require("./parts")
local subject = require("./subject")

local function write(state: any, code: string)
	subject.write(state.id, code)
end

return function(): Node
	local states = parts.watch(subject.states)
	return ui.show(function() return states()[1] end, function()
		return {
			kit.table { label = "States", items = states, key = "id", columns = {
				{ field = "name", label = "Name", w = 104 },
				{ field = "value", label = "Value", on_edit = write },
				{ field = "place", label = "Line", w = 136 },
			} },
			parts.Note("Double click a value to write it, in Luau."),
		}
	end, function()
		return parts.Note('States that have a name show here, as in ui.state(0, "count").')
	end)
end
