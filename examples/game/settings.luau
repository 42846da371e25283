--!strict
local art = require("./art")
local battle = require("./battle")
local kit = require("@lanai/kit")
local options = require("./options")

local function General(chosen: options.Options): Node
	local text = chosen.words.text
	return ui.grid { columns = { "1fr", "1fr" }, gap = 22, p = 10, align = "center",
		ui.text { text("language") },
		kit.radio_group { label = text("language"), value = chosen.words.locale,
			options = { { value = "en", label = "English" }, { value = "ar", label = "العربية" } } },
		ui.text { text("size") },
		kit.number { label = text("size"), value = chosen.zoom, min = 0.8, max = 1.3, step = 0.1 },
		ui.text { text("numbers") },
		kit.switch { id = "numbers", label = text("numbers"), value = chosen.shows_numbers },
	}
end

local function Controls(chosen: options.Options): Node
	local text, waiting, rows = chosen.words.text, ui.state(nil :: string?), {}

	local function Key(ability: string, device: string): Node
		return ui.button { function() return options.label(chosen.bindings[ability][device]()) end,
			id = `{ability} {device}`, description = text(ability), weight = 700,
			on_click = function() waiting(ability) end,
		}
	end
	for index, ability in battle.abilities do
		rows[index] = {
			ui.row { gap = 12, align = "center", art.Icon(ability.name, 30), ui.text { text(ability.name) } },
			Key(ability.name, "keyboard"),
			Key(ability.name, "gamepad"),
		}
	end

	local function Prompt(): Node
		local ability = waiting() :: string
		local request = text("rebind", { ability = text(ability) })
		return ui.overlay { modal = true, label = request, style = art.panel, gap = 12, align = "center",
			on_dismiss = function() waiting(nil) end,
			on_key_down = function(code: string, is_repeat: boolean)
				if not is_repeat then
					if not options.is_reserved(code) then
						options.rebind(chosen, ability, code)
					end
					waiting(nil)
				end
				return true
			end,
			art.Icon(ability, 48),
			ui.text { request, text_size = 18, weight = 600 },
			ui.text { text("rebind.cancel"), color = ui.theme.muted },
		}
	end

	local header = { text_size = 13, text_align = "center", color = ui.theme.muted } :: Style
	return ui.column { p = 10,
		ui.grid { columns = { "1fr", 130, 130 }, gap = 10, align = "center",
			ui.text { text("keyboard"), col_start = 2, style = header },
			ui.text { text("gamepad"), style = header },
			rows :: any,
		},
		ui.show(waiting, Prompt),
	}
end

return function(chosen: options.Options, leave: () -> ()): Node
	local text = chosen.words.text
	return ui.column { grow = 1, min_h = 0, p = 16, gap = 14, align = "center", justify = "center",
		ui.scroll { style = art.panel, w = 560, max_w = "100%", h = 380, gap = 10,
			art.Heading(text("settings")),
			kit.tabs { label = text("settings"), options = {
				{ value = "general", label = text("general"), content = function() return General(chosen) end },
				{ value = "controls", label = text("controls"), content = function() return Controls(chosen) end },
			} },
		},
		art.Button(text("back"), { w = 200, on_click = leave }),
	}
end
