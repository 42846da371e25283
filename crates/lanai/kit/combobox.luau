--!strict
-- An input that suggests the options which contain its text.

local keys = require("./parts/keys")
local looks = require("./parts/looks")
local props = require("./parts/props")
local rows = require("./parts/rows")

export type Props = {
	options: Live<{ string }>,
	value: Live<string>?,
	placeholder: Live<string>?,
	autofocus: boolean?,
	on_change: ((text: string) -> ...any)?,
	on_submit: ((text: string) -> ...any)?,
	disabled: Live<boolean>?,
	id: string?,
	label: Live<string>?,
	style: Styles?,
	[number]: never,
}

local MOST_ROWS = 8

local theme = ui.theme

local function starts_a_word(typed: string, option: string): boolean
	local function spaced(text: string): string
		return " " .. string.gsub(ui.lowercase(text), "%p", " ")
	end
	return string.find(spaced(option), spaced(typed), 1, true) ~= nil
end

local function build(given: Props): Child
	local list_id = props.id()
	local id, options = given.id or `{list_id}:input`, props.get(given.options, {} :: { string })
	local text, change = props.bind(given.value, "", given.on_change)
	-- Opened by a key or the pointer, it shows every option. Only typing narrows them.
	local open, filter, cursor, has_focus = ui.state(false), ui.state(""), ui.state(0), ui.state(false)
	local reveal: ((number) -> ())?, own_height = nil, 0

	local matches = ui.memo(function(): { string }
		local wanted, starting, containing, seen = ui.lowercase(filter()), {}, {}, {}
		for _, option in options() do
			local at = not seen[option] and string.find(ui.lowercase(option), wanted, 1, true)
			if at then
				seen[option] = true
				table.insert(if at == 1 then starting else containing, option)
			end
		end
		return table.move(containing, 1, #containing, #starting + 1, starting)
	end)
	local function is_open(): boolean
		return open() and #matches() > 0
	end
	local function close()
		open(false)
	end
	local function move(index: number)
		cursor(index)
		if reveal then
			reveal(index)
		end
	end
	local function show(fallback: number)
		filter("")
		open(true)
		move(table.find(matches(), text()) or (if fallback < 0 then #matches() else fallback))
	end
	local function submit(choice: string)
		close()
		change(choice)
		if given.on_submit then
			given.on_submit(choice)
		end
	end

	local function on_closed_key(key: string): boolean
		if keys.is_pad() then
			if key ~= "Enter" then
				return false
			end
			show(1)
		elseif key == "ArrowDown" or key == "ArrowUp" or key == "Alt+ArrowDown" then
			show(if key == "ArrowDown" then 1 elseif key == "ArrowUp" then -1 else 0)
		elseif key == "Enter" and given.on_submit then
			submit(text())
		else
			return false
		end
		return true
	end

	local function on_key(key: string): boolean
		if not is_open() then
			return on_closed_key(key)
		end
		local choice: string? = matches()[cursor()]
		if key == "ArrowDown" then
			move(cursor() % #matches() + 1)
		elseif key == "ArrowUp" then
			move(if cursor() > 1 then cursor() - 1 else #matches())
		elseif key == "Enter" then
			submit(choice or text())
		elseif key == "Escape" or key == "Alt+ArrowUp" then
			close()
		else
			if key == "Tab" and choice then
				change(choice)
			elseif key == "ArrowLeft" or key == "ArrowRight" or key == "Home" or key == "End" then
				cursor(0)
			end
			return false
		end
		return true
	end

	local function option(item: () -> string, index: () -> number): Child
		local function is_current(): boolean
			return cursor() == index()
		end
		return ui.row { role = "option", selected = is_current, px = 8, gap = 8, rounded = looks.inner_radius, cursor = "pointer",
			id = function() return `{list_id}:{index()}` end,
			bg = function() return if is_current() then theme.control() else nil end,
			style = rows.style(id),
			on_move = function() cursor(index()) end,
			on_click = function()
				submit(item())
				return true
			end,
			ui.text { item, grow = 1, max_lines = 1 },
			ui.show(function() return item() == text() end, function() return looks.tick end),
		}
	end

	-- The more that there is above or below the input, so that the list never has to cover it.
	local function room(): number?
		local box = ui.bounds(id)
		return box and math.max(math.max(box.y, ui.viewport().h - box.y - box.h) * own_height / math.max(box.h, 1) - 8, rows.HEIGHT)
	end

	local function listbox(): Child
		local view = rows.view(list_id, 8)
		reveal = function(index: number) view.reveal(index) end
		ui.cleanup(function() reveal = nil end)
		return ui.overlay { role = "listbox", label = given.label, side = "bottom", offset = 4, w = "100%",
			style = { looks.panel }, on_dismiss = close,
			ui.list { items = matches, key = function(item: string) return item end, row = option, p = 4, style = view.style,
				scroll_to = if cursor() > MOST_ROWS then cursor() else nil,
				h = function() return math.min(#matches(), MOST_ROWS) * rows.HEIGHT + 8 end, max_h = room,
			},
		}
	end

	return ui.row { min_w = 160,
		style = { looks.field(has_focus), looks.control(given.disabled), given.style or false },
		-- An arrow at the edge of the text would otherwise take focus away.
		on_key = function(key: string) return is_open() and (key == "ArrowLeft" or key == "ArrowRight") end,
		on_focus_within = function(inside: boolean)
			has_focus(inside)
			open(open() and inside)
		end,
		ui.input { id = id, role = "combobox", label = given.label, placeholder = given.placeholder, autofocus = given.autofocus,
			value = function() return text() end,
			expanded = is_open,
			active_descendant = function() return if is_open() and cursor() > 0 then `{list_id}:{cursor()}` else nil end,
			style = { looks.bare_input },
			on_key = on_key,
			on_resize = function(_w: number, h: number) own_height = h end,
			on_change = function(typed: string)
				filter(typed)
				open(true)
				-- Text that is only in the middle of an option's word may be meant as it is.
				move(if typed ~= "" and starts_a_word(typed, matches()[1] or "") then 1 else 0)
				change(typed)
				return true
			end,
		},
		ui.row { role = "button", label = given.label or given.placeholder, expanded = is_open, focusable = false,
			px = 8, shrink = 0, align_self = "stretch", align = "center", color = theme.muted, cursor = "pointer",
			on_click = function()
				show(0)
				ui.focus(id)
			end,
			looks.down,
		},
		ui.show(is_open, listbox),
	}
end

return function(given: Props): Node
	props.check("combobox", given, {
		options = "table|function",
		value = "string|function?",
		placeholder = "string|function?",
		autofocus = "boolean?",
		on_change = "function?",
		on_submit = "function?",
		disabled = "boolean|function?",
	})
	return props.mounted(build, given)
end
