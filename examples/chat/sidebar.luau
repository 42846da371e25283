--!strict
local kit = require("@lanai/kit")
local parts = require("./parts")
local server = require("./server")

local theme = ui.theme

export type Props = {
	channels: { server.Channel },
	current: () -> server.Channel,
	open: (server.Channel) -> (),
	search: () -> (),
	dark: State<boolean>,
}

return function(props: Props): Node
	local is_current, links = ui.selector(props.current), {}
	for index, channel in props.channels do
		local function is_open(): boolean
			return is_current(channel)
		end
		links[index] = ui.row { id = channel.name, role = "link", selected = is_open, on_click = function() props.open(channel) end,
			h = 32, px = 8, gap = 6, shrink = 0, align = "center", rounded = theme.radius, cursor = "pointer",
			bg = function() return if is_open() then theme.control() else nil end,
			color = function() return if is_open() or channel.unread() > 0 then theme.text() else theme.muted() end,
			hovered = { color = theme.text },
			parts.Icon("hash"),
			ui.text { channel.name, grow = 1, weight = 500, max_lines = 1 },
			ui.show(function() return channel.unread() > 0 end, function()
				return ui.text { channel.unread, px = 7, py = 1, rounded = 9, text_size = 12, weight = 600,
					bg = theme.accent, color = theme.on_accent }
			end),
		}
	end

	return ui.column { role = "navigation", label = "Channels", grow = 1, min_h = 0, bg = theme.surface,
		ui.row { h = 56, px = 18, shrink = 0, align = "center", ui.text { "Tidewater", text_size = 17, weight = 700 } },
		ui.button { id = "search", mx = 10, px = 8, gap = 6, color = theme.muted, bg = theme.background, on_click = props.search,
			parts.Icon("search"),
			ui.text { "Jump to…", grow = 1, text_align = "start" },
			ui.text { "Ctrl K", text_size = 12 },
		},
		ui.scroll { grow = 1, p = 10, gap = 2,
			ui.text { "CHANNELS", px = 8, py = 8, text_size = 11, weight = 600, letter_spacing = 0.6, color = theme.muted },
			links,
		},
		ui.row { p = 14, gap = 10, shrink = 0, align = "center", border_top = 1, border_color = theme.border,
			parts.Avatar(server.me, 30),
			ui.text { server.me.name, grow = 1, weight = 500, max_lines = 1 },
			kit.tooltip { text = "Dark theme", kit.switch { id = "dark", label = "Dark theme", value = props.dark } },
		},
	}
end
