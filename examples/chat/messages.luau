--!strict
-- A channel's messages. Only those in view are mounted, and so only those are parsed.

local kit = require("@lanai/kit")
local parts = require("./parts")
local server = require("./server")

local theme = ui.theme
-- Older messages are asked for this many pixels from the top.
local MARGIN = 300

return function(channel: server.Channel, draft: State<string>, notify: (any) -> ()): Node
	local function actions(number: number, message: server.Message): any
		return {
			{ label = "Quote", on_click = function()
				draft(`> {(string.gsub(message.text, "\n", "\n> "))}\n\n`)
				ui.focus("composer")
			end },
			{ label = "Copy text", on_click = function()
				notify(if ui.copy(message.text) then "Copied" else "Copying is not allowed here")
			end },
			"-",
			{ label = "Delete", danger = true, disabled = message.author ~= server.me, on_click = function()
				notify({ "Message deleted", action = "Undo", on_click = server.delete(channel, number) })
			end },
		}
	end

	local function Row(number: () -> number): Node
		local message = server.read(channel, number())
		return kit.context_menu { items = function() return actions(number(), message) end,
			ui.row { role = "listitem", focusable = true, px = 20, py = 9, gap = 12, hovered = { bg = "#8891a012" },
				parts.Avatar(message.author, 36),
				ui.column { grow = 1, basis = 0, min_w = 0, max_w = 720, gap = 3,
					ui.row { gap = 8, align = "baseline",
						ui.text { message.author.name, weight = 600 },
						ui.text { message.time, text_size = 12, color = theme.muted },
					},
					kit.markdown { text = message.text },
				},
			},
		}
	end

	return ui.column { grow = 1, basis = 0, min_h = 0,
		ui.list { id = "messages", role = "log", label = `Messages in {channel.name}`, grow = 1, follow = true,
			items = channel.loaded, key = function(number: number) return number end, row = Row,
			on_scroll = function(_x: number, y: number)
				if y < MARGIN then
					server.load_older(channel)
				end
			end,
			on_key = function(key: string)
				if key == "Escape" then
					ui.focus("composer")
				end
			end,
		},
		ui.show(channel.loading, function()
			return ui.text { "Loading older messages…", role = "status", position = "absolute", top = 10, align_self = "center",
				px = 12, py = 5, rounded = 14, text_size = 12, bg = theme.accent, color = theme.on_accent,
				enter = { opacity = 0, translate_y = -8 },
			}
		end),
	}
end
