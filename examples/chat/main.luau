--!strict
-- A team's chat. Try a right click on a message, "@" while writing, Ctrl+K, and a narrow window.

local Composer = require("./composer")
local Messages = require("./messages")
local Sidebar = require("./sidebar")
local kit = require("@lanai/kit")
local parts = require("./parts")
local server = require("./server")

local theme = ui.theme
local NARROW = 640

local function Palette(open: State<boolean>, commands: { [string]: () -> () }): Node
	local names = {}
	for name in commands do
		table.insert(names, name)
	end
	table.sort(names)
	return kit.dialog { open = open, label = "Jump to",
		kit.combobox { id = "command", label = "Command", placeholder = "A channel or a command", options = names, autofocus = true,
			on_submit = function(name: string)
				if commands[name] then
					open(false)
					commands[name]()
				end
			end,
		},
	}
end

local function Chat(dark: State<boolean>): Node
	local channels = server.connect()
	local current, draft = ui.state(channels[1]), ui.state("", "draft")
	local searching, browsing, sidebar_width = ui.state(false), ui.state(false), ui.state(250, "sidebar")
	local is_narrow = ui.memo(function() return ui.viewport().w < NARROW end)
	local notify, toasts = kit.toast { offset = 84 }

	local function open(channel: server.Channel)
		channel.unread(0)
		current(channel)
		browsing(false)
	end
	local function search()
		searching(true)
	end
	ui.shortcut("Mod+K", search)

	local commands = { ["Switch theme"] = function() dark(not dark()) end }
	for _, channel in channels do
		commands[`Go to #{channel.name}`] = function() open(channel) end
	end

	local function Channels(): Node
		return Sidebar { channels = channels, current = current, open = open, search = search, dark = dark }
	end

	local function Conversation(): Node
		return ui.column { role = "main", grow = 1, min_h = 0,
			ui.row { h = 56, px = 20, gap = 10, shrink = 0, align = "center", border_bottom = 1, border_color = theme.border,
				is_narrow() and ui.button { parts.Icon("menu"), id = "channels", label = "Channels", p = 7,
					on_click = function() browsing(true) end },
				ui.text { "# ", function() return current().name end, role = "heading", text_size = 16, weight = 600, shrink = 0 },
				ui.text { function() return current().topic end, color = theme.muted, max_lines = 1 },
			},
			-- Keyed by the channel, so that each one starts at its newest message.
			ui.each(function() return { current() } end, "name", function(channel: () -> server.Channel)
				return { Messages(channel(), draft, notify), Composer(channel(), draft) }
			end),
		}
	end

	return ui.column { bg = theme.background, color = theme.text, font = theme.font,
		ui.show(is_narrow, function()
			return ui.show(browsing, Channels, Conversation)
		end, function()
			return kit.split { id = "divider", label = "Width of the sidebar", value = sidebar_width, min = 190, max = 400,
				Channels(),
				Conversation(),
			}
		end),
		Palette(searching, commands),
		toasts,
	}
end

return function()
	local dark = ui.state(true, "dark")
	return theme:provide(function() return if dark() then kit.themes.dark else kit.themes.light end, function()
		return Chat(dark)
	end)
end
