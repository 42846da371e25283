--!strict
-- Short messages at the foot of the viewport, which take no focus and go by themselves.

local looks = require("./parts/looks")
local props = require("./parts/props")

export type Props = { offset: Live<number>?, id: string?, label: Live<string>?, style: Styles?, [number]: never }
export type Message = {
	action: Live<string>?,
	on_click: (() -> ...any)?,
	danger: boolean?,
	duration: number?,
	[number]: Child,
}

local MESSAGE: props.Shape =
	{ action = "string|function?", on_click = "function?", danger = "boolean?", duration = "number?", children = "?" }
local DURATION = 5
-- One more pushes the oldest out.
local MOST = 4
local NO_SHADOW: Shadow = { color = "transparent" }

local theme = ui.theme

local function card(message: Message, style: Styles?, remove: () -> ()): Node
	local hovered, focused, duration = ui.state(false), ui.state(false), message.duration or DURATION
	-- The time starts again when the user has left the message.
	ui.effect(function()
		if not hovered() and not focused() and duration < math.huge then
			task.delay(duration, remove)
		end
	end)

	return ui.row { role = if message.danger then "alert" else "status", min_h = 46, px = 14, py = 8, gap = 10, align = "center",
		transition = { duration = 0.2, easing = "ease-out" }, animate_moves = true,
		enter = { opacity = 0, translate_y = 12 }, exit = { opacity = 0 },
		style = { looks.panel, style or false } :: { any },
		focusable = duration == math.huge and not message.action,
		on_hover = function(inside: boolean) hovered(inside) end,
		on_focus_within = function(inside: boolean) focused(inside) end,
		on_click = function()
			remove()
			return true
		end,
		on_key = function(key: string)
			if key == "Escape" then
				remove()
			end
			return key == "Escape"
		end,
		ui.row { w = 8, h = 8, shrink = 0, rounded = 4, bg = if message.danger then theme.danger else theme.accent },
		ui.text { props.children(message), grow = 1, min_w = 0, break_words = true },
		message.action and ui.button { message.action, px = 10, py = 4, shrink = 0, text_size = 13, weight = 500,
			on_click = function()
				remove()
				if message.on_click then
					message.on_click()
				end
				return true
			end,
		},
	}
end

-- Gives a function that shows a message, and the node that they are shown in.
return function(given: Props): ((message: string | Message) -> (), Node)
	props.check("toast", given, { offset = "number|function?" })
	local messages = ui.state({} :: { Message })

	local function notify(wanted: string | Message)
		local message: any = if type(wanted) == "string" then { wanted } else wanted
		props.check_entry("a toast's message", message, MESSAGE)
		local all = ui.untrack(messages)
		table.insert(all, table.clone(message))
		if #all > MOST then
			table.remove(all, 1)
		end
		messages(all)
	end

	local function row(message: () -> Message): Child
		local own = message()
		return card(own, given.style, function()
			local index = table.find(messages(), own)
			if index then
				table.remove(messages(), index)
				messages(messages())
			end
		end)
	end

	local function stack(): Child
		return ui.overlay { id = given.id, label = given.label, side = "top", anchor = "center", offset = given.offset or 20,
			w = 360, max_w = "92%", gap = 8, bg = "transparent", shadow = NO_SHADOW, exit = { opacity = 0 },
			at = function()
				local viewport = ui.viewport()
				return { x = viewport.w / 2, y = viewport.h - viewport.safe.bottom }
			end,
			ui.each(messages, function(message: Message) return message end, row),
		}
	end

	return notify, ui.show(function() return #messages() > 0 end, stack)
end
