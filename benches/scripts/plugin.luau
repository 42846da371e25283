--!strict
-- A small plugin: the host's data, a state of its own, and two controls.
local host = require("@host")
local doubled = ui.state(false)

return ui.column { p = 12, gap = 8,
	ui.text { "Score", text_size = 18, weight = 700 },
	ui.text { function() return `{host.score()} points` end },
	ui.checkbox { "Double", value = doubled },
	ui.button { "Award", on_click = function() host.award(if doubled() then 2 else 1) end },
}
