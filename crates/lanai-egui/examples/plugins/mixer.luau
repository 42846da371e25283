--!strict
local host = require("@host")

return ui.column { p = 16, gap = 12,
	ui.text { function() return `Volume {math.round(host.volume() * 100)}%` end, text_size = 22 },
	ui.slider { label = "Volume", value = host.volume, on_change = host.set_volume },
	ui.input { placeholder = "Name this mix" },
}
