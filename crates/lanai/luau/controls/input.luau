--!strict
-- ui.input: keeps Rust's editor and the script's value in step.

local effect = require("../effect")
local looks = require("./looks")
local mount = require("../mount")
local native = require("../native")
local reactive = require("../reactive")
local scope = require("../scope")
local settings = require("./settings")
local theme = require("../theming").tokens

return function(id: native.Id, given: settings.Given)
	local value, change = settings.bind(id, given, "" :: any)
	local placeholder = settings.get(id, given, "placeholder", "")
	local multiline, password = settings.get(id, given, "multiline", false), settings.get(id, given, "password", false)
	local edits = reactive.state(0)
	local context = scope.current.context

	effect.queued(function()
		native.configure_input(id, placeholder(), multiline(), password())
	end, context)
	effect.queued(function()
		-- An edit that the script did not take up is undone.
		edits()
		native.set_text(id, tostring(value()))
	end, context)

	mount.dress(id, {
		px = 10,
		cursor = "text",
		style = looks.field,
		focused = { border_color = theme.accent },
		on_set = function(text: string)
			edits(edits() + 1)
			change(text)
		end,
	})
end
