--!strict
local Card = require("./card")

return function()
	local count = ui.state(0, "count")
	return Card("Counter", 280, {
		ui.row { align = "center", justify = "between",
			ui.text { count, text_size = 32 },
			ui.button { "Count", primary = true, on_click = function() count(count() + 1) end },
		},
	})
end
