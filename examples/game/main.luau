--!strict
-- A game's menu, settings and HUD. It can be played by gamepad alone, and in Arabic.

local Hud = require("./hud")
local Settings = require("./settings")
local art = require("./art")
local kit = require("@lanai/kit")
local options = require("./options")

type Record = { rank: number, tower: number, banished: number }

local function Hall(chosen: options.Options): Node
	local text, records = chosen.words.text, {} :: { Record }
	for rank = 1, 500 do
		records[rank] = { rank = rank, tower = rank * 37 % 503, banished = 1200 // (rank + 12) }
	end
	return ui.column { style = art.panel, w = 380, h = 460, max_h = "100%", gap = 10,
		art.Heading(text("hall")),
		ui.list { id = "list", label = text("hall"), grow = 1, bg = "#12142b", items = records, key = "rank", row = function(record: () -> Record)
			return ui.row { h = 42, px = 16, gap = 10, align = "center", border_top = 1, border_color = "#ffffff14", text_size = 15,
				ui.text { record().rank, w = 30, weight = 700, color = if record().rank <= 3 then ui.theme.accent else ui.theme.muted },
				ui.text { text("warden", { tower = record().tower }), grow = 1, max_lines = 1 },
				ui.text { text("banished", { count = record().banished }), shrink = 0, text_size = 13, color = ui.theme.muted },
			}
		end },
	}
end

local function Menu(chosen: options.Options, push: (screen: string) -> ()): Node
	local text = chosen.words.text
	return ui.row { grow = 1, min_h = 0, px = "6%", py = 32, gap = 32, align = "center", justify = "between",
		ui.column { gap = 14, align = "start",
			art.Icon("oil", 64),
			ui.text { text("title"), role = "heading", text_size = 56, line_height = 1.1, color = ui.theme.accent, style = art.outlined },
			ui.text { text("tagline"), text_size = 20, mb = 24 },
			art.Button(text("play"), { id = "play", w = 260, autofocus = true, on_click = function() push("hud") end }),
			art.Button(text("settings"), { id = "settings", w = 260, on_click = function() push("settings") end }),
		},
		Hall(chosen),
	}
end

local function Game(): Node
	local chosen = options.new()
	return ui.column { bg = art.night, color = ui.theme.text, font = ui.theme.font, text_size = 16,
		direction = chosen.words.direction, lang = chosen.words.locale,
		kit.screens { value = { "menu" }, style = { zoom = chosen.zoom }, screens = {
			menu = function(go) return Menu(chosen, go.push) end,
			settings = function(go) return Settings(chosen, go.back) end,
			hud = function(go) return Hud(chosen, go.back) end,
		} },
	}
end

return function()
	return ui.theme:provide(art.theme, Game)
end
