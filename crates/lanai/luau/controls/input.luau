--!strict
-- ui.input: keeps Rust's editor and the script's value in step.

local effect = require("../effect")
local graph = require("../graph")
local looks = require("./looks")
local mount = require("../mount")
local native = require("../native")
local scope = require("../scope")
local settings = require("./settings")
local theme = require("../theming").tokens

return function(id: native.Id, given: settings.Given)
	local value, change = settings.bind(id, given, "" :: any)
	local edits, context = graph.cell(nil), scope.current.context

	if given.placeholder or given.multiline or given.password then
		local placeholder = settings.get(id, given, "placeholder", "")
		local multiline, password = settings.get(id, given, "multiline", false), settings.get(id, given, "password", false)
		effect.queued(function()
			native.configure_input(id, placeholder(), multiline(), password())
		end, context)
	end
	effect.queued(function()
		-- An edit that the script did not take up is undone.
		graph.read(edits)
		native.set_text(id, tostring(value()))
	end, context)
	local selection = given.selection and (require :: any)("./input_selection")
	if selection then
		selection.bind(id, given.selection, value)
	end

	mount.skin(id, {
		px = 10,
		cursor = "text",
		style = looks.field,
		focused = { border_color = theme.accent },
		on_set = function(text: string)
			graph.touch(edits)
			if selection then
				selection.edited(id)
			end
			change(text)
		end,
	})
end
