--!strict
local host = require("@host")
local look = require("./look")

type Status = { name: string, share: number, is_stopped: boolean }

local function Mod(status: () -> Status)
	local function verdict(): (string, string)
		local it = status()
		if it.is_stopped then return "stopped", look.red end
		return `{it.share}% of frames`, if it.share < 80 then look.gold else look.teal
	end
	local function color() return (select(2, verdict())) end
	return ui.row { gap = 8, align = "center",
		ui.row { w = 8, h = 8, rounded = 4, bg = color },
		ui.text { status().name, grow = 1 },
		ui.text { function() return (verdict()) end, color = color },
	}
end

return function()
	local gain, finds = ui.state(0), 0
	host.found(function(found: { worth: number })
		finds += 1
		local this = finds
		gain(gain() + found.worth)
		task.delay(1.5, function()
			if this == finds then gain(0) end
		end)
	end)

	return ui.column { p = 20, gap = 12, align = "start", font = "Inter", color = look.text,
		ui.row { style = look.card, gap = 12, align = "center",
			ui.canvas { w = 24, h = 36, paths = {
				{ d = "M12 0 L0 18 L12 36 Z", fill = look.teal },
				{ d = "M12 0 L24 18 L12 36 Z", fill = "#2aa897" },
			} },
			ui.column { grow = 1,
				ui.text { "CRYSTALS", style = look.caption },
				ui.text { function() return host.hold().crystals end, id = "crystals", text_size = 30, weight = 700 },
			},
			ui.show(function() return gain() > 0 end, function()
				return ui.text { function() return `+{gain()}` end, color = look.teal, text_size = 20, weight = 700,
					enter = { opacity = 0, translate_y = 12 }, exit = { opacity = 0, translate_y = -12 } }
			end),
		},
		ui.column { style = look.card, gap = 6, text_size = 13,
			ui.text { "MODS", style = look.caption },
			ui.each(host.mods, "name", Mod),
		},
		ui.row { grow = 1 },
		ui.text { "Click or use WASD to fly. Spend crystals at the dock.", align_self = "center", color = look.muted },
	}
end
