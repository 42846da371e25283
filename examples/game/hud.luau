--!strict
local art = require("./art")
local battle = require("./battle")
local options = require("./options")

local function Meter(chosen: options.Options, name: string, value: () -> number, fill: Gradient): Node
	return ui.row { id = name, role = "progressbar", label = chosen.words.text(name),
		range = function(): Range return { value = value(), max = 100 } end,
		w = 200, h = 16, p = 2, rounded = 3, bg = "#05061a",
		ui.row { w = ui.spring(function() return `{value()}%` end), rounded = 2, bg = fill },
	}
end

-- A shade that sweeps away clockwise, over the seconds that are left.
local function Cooldown(seconds: number): Node
	local done = ui.tween(1, { from = 0, duration = seconds, easing = "linear" })
	local function shade(w: number, h: number): { Path }
		local angle, x, y = math.max(done(), 0.001) * 2 * math.pi, w / 2, h / 2
		local arc = `A{w} {w} 0 {if angle < math.pi then 1 else 0} 1 {x} {y - w}`
		return { { d = `M{x} {y} L{x + w * math.sin(angle)} {y - w * math.cos(angle)} {arc} Z`, fill = "#05061ad0" } }
	end
	return ui.row { position = "absolute", top = 6, right = 6, bottom = 6, left = 6, rounded = 8, align = "center", justify = "center",
		clip = true,
		ui.canvas { position = "absolute", top = 0, right = 0, bottom = 0, left = 0, draw = shade },
		seconds > 1 and ui.text { function() return math.ceil((1 - done()) * seconds) end, text_size = 26, style = art.outlined },
	}
end

local function Slot(chosen: options.Options, fight: battle.Battle, ability: battle.Ability): Node
	local binding = chosen.bindings[ability.name]
	local function prompt(): string
		return options.label(if ui.device() == "gamepad" then binding.gamepad() else binding.keyboard())
	end
	return ui.column { id = ability.name, role = "button", label = chosen.words.text(ability.name), focusable = false,
		style = { art.panel, { p = 14 } }, align = "center", cursor = "pointer", transition = 0.1, pressed = { scale = 0.94 },
		on_click = function() fight.use(ability) end,
		ui.row { opacity = function() return if fight.oil() < ability.oil then 0.3 else 1 end, art.Icon(ability.name, 52) },
		ui.show(fight.cooling[ability.name], function() return Cooldown(ability.cooldown) end),
		ui.text { prompt, position = "absolute", bottom = -11, px = 8, py = 2, rounded = 4, text_size = 13, weight = 700,
			bg = ui.theme.accent, color = ui.theme.on_accent },
	}
end

local function Wraith(chosen: options.Options, fight: battle.Battle): Node
	return ui.column { grow = 1, min_h = 0, w = "62%", gap = 6, align = "center", justify = "center",
		ui.text { chosen.words.text("wraith"), text_size = 18, style = art.outlined },
		Meter(chosen, "wraith", fight.wraith, { stops = { "#8bffe9", "#2f9fa8" } }),
		ui.image { src = "art/wraith.svg", min_h = 0, fit = "contain",
			translate_y = ui.tween(14, { from = 0, duration = 1.6, easing = "ease-in-out", iterations = math.huge, direction = "alternate" }),
		},
		ui.each(fight.hits, function(hit: battle.Hit) return hit end, function(hit: () -> battle.Hit)
			return chosen.shows_numbers() and ui.text { `−{hit().damage}`, position = "absolute", top = "38%", direction = "ltr",
				translate_x = hit().x, text_size = 40, color = "#ffd25e", style = art.outlined,
				transition = 0.3, enter = { translate_y = 40, scale = 0.5 }, exit = { translate_y = -30, opacity = 0 },
			}
		end),
	}
end

return function(chosen: options.Options, leave: () -> ()): Node
	local text, fight, slots = chosen.words.text, battle.start(), {}
	local score = text("banished", { count = fight.banished })
	for index, ability in battle.abilities do
		slots[index] = Slot(chosen, fight, ability)
	end

	local function on_key_down(code: string): boolean
		for _, ability in battle.abilities do
			local binding = chosen.bindings[ability.name]
			if code == binding.keyboard() or code == binding.gamepad() then
				fight.use(ability)
				return true
			end
		end
		return false
	end

	return ui.column { id = "hud", grow = 1, min_h = 0, p = 24, focusable = true, autofocus = true, on_key_down = on_key_down,
		ui.row { gap = 12, align = "start", justify = "between",
			ui.grid { style = art.panel, columns = { "auto", "auto" }, gap = 10, align = "center",
				art.Icon("health", 24), Meter(chosen, "health", fight.health, { stops = { "#ff8098", "#c9304f" } }),
				art.Icon("oil", 24), Meter(chosen, "oil", fight.oil, { stops = { "#ffe3a1", "#e09a2f" } }),
			},
			ui.text { score, grow = 1, py = 12, text_align = "end", text_size = 24, style = art.outlined },
			art.Button(text("back"), { focusable = false, on_click = leave }),
		},
		Wraith(chosen, fight),
		ui.row { gap = 12, pb = 12, justify = "center", slots },
		ui.show(function() return fight.health() == 0 end, function()
			return ui.overlay { modal = true, label = text("defeat"), on_dismiss = leave, style = art.panel, gap = 14, align = "center",
				art.Heading(text("defeat")),
				ui.text { score },
				art.Button(text("back"), { autofocus = true, w = 260, on_click = leave }),
			}
		end),
	}
end
