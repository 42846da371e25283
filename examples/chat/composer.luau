--!strict
-- The box that a message is written in. An "@" before the caret offers the people whose handles match.

local parts = require("./parts")
local server = require("./server")

local theme = ui.theme

return function(channel: server.Channel, draft: State<string>): Node
	local selection, chosen, dismissed = ui.state({ anchor = #draft(), focus = #draft() }), ui.state(1), ui.state(false)

	local typed = ui.memo(function(): string?
		return string.match(" " .. string.sub(draft(), 1, selection().focus), "%s@(%w*)$")
	end)
	local matches = ui.memo(function(): { server.Person }
		local found, start = {}, typed()
		for _, person in server.people do
			if start and not dismissed() and string.find(person.handle, string.lower(start), 1, true) == 1 then
				table.insert(found, person)
			end
		end
		return found
	end)
	ui.effect(function()
		typed()
		chosen(1)
		dismissed(false)
	end)

	local function mention(person: server.Person)
		local caret = selection().focus
		local before = `{string.sub(draft(), 1, caret - #(typed() or ""))}{person.handle} `
		draft(before .. string.sub(draft(), caret + 1))
		selection({ anchor = #before, focus = #before })
		ui.focus("composer")
	end

	local function send()
		if string.find(draft(), "%S") then
			server.send(channel, draft())
			draft("")
			ui.scroll_to("messages", { y = math.huge })
		end
	end

	local function on_key(key: string): boolean
		local person: server.Person? = matches()[chosen()]
		if person and (key == "Enter" or key == "Tab") then
			mention(person)
		elseif person and (key == "ArrowDown" or key == "ArrowUp") then
			chosen((chosen() - (if key == "ArrowUp" then 2 else 0)) % #matches() + 1)
		elseif key == "Enter" then
			send()
		else
			return false
		end
		return true
	end

	-- The caret moves with the selection, and when the box changes its size.
	local size = ui.state({})
	local function caret(): { x: number, y: number }?
		selection()
		size()
		local box = ui.caret("composer")
		return box and { x = box.x, y = box.y }
	end

	local function Suggestion(person: () -> server.Person, index: () -> number): Node
		local function is_chosen(): boolean
			return chosen() == index()
		end
		return ui.row { id = `mention {person().handle}`, role = "option", selected = is_chosen, focusable = false,
			p = 6, gap = 8, rounded = 6, align = "center",
			bg = function() return if is_chosen() then theme.control() else nil end,
			on_move = function() chosen(index()) end,
			on_click = function() mention(person()) end,
			parts.Avatar(person(), 24),
			ui.text { person().name, weight = 500 },
			ui.text { `@{person().handle}`, color = theme.muted },
		}
	end

	return ui.row { mx = 20, mt = 6, mb = 18, p = 6, gap = 6, shrink = 0, align = "end",
		rounded = 12, border = 1, border_color = theme.border, bg = theme.surface,
		ui.input { id = "composer", label = "Message", placeholder = `Message #{channel.name}`, autofocus = true,
			value = draft, selection = selection, multiline = true, on_key = on_key,
			on_resize = function(w: number, h: number) size({ w, h }) end,
			active_descendant = function() return matches()[chosen()] and `mention {matches()[chosen()].handle}` end,
			grow = 1, basis = 0, min_w = 0, min_h = 32, max_h = 160, border = 0, bg = "transparent",
		},
		ui.button { parts.Icon("send"), id = "send", label = "Send", primary = true, p = 7, on_click = send },
		ui.show(function() return #matches() > 0 end, function()
			return ui.overlay { role = "listbox", label = "People", at = caret, side = "top", anchor = "start", offset = 6,
				w = 260, p = 4, rounded = 10,
				border = 1, border_color = theme.border, on_dismiss = function() dismissed(true) end,
				ui.each(matches, "handle", Suggestion),
			}
		end),
	}
end
