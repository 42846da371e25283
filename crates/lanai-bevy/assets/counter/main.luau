--!strict
local host = require("@host")

return ui.row { p = 16, align = "start",
	ui.button { function() return `Dig: {host.gold()} gold` end, on_click = function() host.dig(3) end },
}
