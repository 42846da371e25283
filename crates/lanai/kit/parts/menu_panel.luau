--!strict
-- An open menu and its submenus, for `menu` and `context_menu`.

local keys = require("./keys")
local looks = require("./looks")
local props = require("./props")

export type Item = {
	label: Live<string>,
	on_click: (() -> ...any)?,
	shortcut: string?,
	checked: Live<boolean>?,
	disabled: Live<boolean>?,
	danger: boolean?,
	items: { any }?,
	[number]: never,
}
-- Each entry is an item, "-" for a line, or false for nothing.
export type Items = { Item | string | false }

export type Options = {
	items: { any },
	label: any,
	-- The item that takes focus. By default the menu itself does.
	start: ("first" | "last")?,
	-- Closes the whole menu.
	close: () -> (),
	-- For a submenu, goes back to its item.
	back: (() -> ())?,
	style: any,
}

local ITEM: props.Shape = {
	label = "string|function",
	on_click = "function?",
	shortcut = "string?",
	checked = "boolean|function?",
	disabled = "boolean|function?",
	danger = "boolean?",
	items = "table?",
}
-- How long the pointer rests before a submenu opens or closes, so that it can cross other items on its way to one.
local REST = 0.2

local theme = ui.theme
local panel = {}

-- Checks each item at any depth, and gives it with whether it or a menu that it is in is disabled.
function panel.visit(items: { any }, visit: (item: Item, is_disabled: () -> boolean) -> (), outer: (() -> boolean)?)
	for _, entry in items do
		if entry and entry ~= "-" then
			local item = (entry :: any) :: Item
			props.check_entry("a menu's item", item, ITEM)
			local function is_disabled(): boolean
				return props.read(item.disabled) == true or (outer ~= nil and outer())
			end
			visit(item, is_disabled)
			panel.visit(item.items or {}, visit, is_disabled)
		end
	end
end

function panel.run(item: Item)
	local checked: any = item.checked
	if ui.is_state(checked) then
		checked(not checked())
	end
	if item.on_click then
		item.on_click()
	end
end

local function shortcut_text(shortcut: string): string
	return (string.gsub(ui.key_name(shortcut), "Meta%+", "⌘"))
end

local function face(item: Item, has_ticks: boolean): Child
	return {
		has_ticks and ui.show(item.checked, function() return looks.tick end, function() return looks.blank end),
		ui.text { item.label, grow = 1, max_lines = 1 },
		item.shortcut and { looks.blank, ui.text { shortcut_text(item.shortcut), text_size = 12, direction = "ltr", color = theme.muted } },
		item.items and ui.row { color = theme.muted, looks.onwards },
	} :: any
end

function panel.build(options: Options): Node
	local id, items = props.id(), options.items
	local current, has_ticks = 0, false
	local submenu, submenu_start = ui.state(0), nil :: "first"?

	local function usable(index: number): Item?
		local item = items[index]
		return if type(item) == "table" and not props.read(item.disabled) then item else nil
	end
	local function next_usable(from: number, by: number): number
		for step = 1, #items do
			local index = (from + step * by - 1) % #items + 1
			if usable(index) then
				return index
			end
		end
		return 0
	end
	local find = keys.type_ahead(function(index: number): string?
		local item = usable(index)
		return item and props.read(item.label)
	end)
	local function focus(index: number)
		current = index
		ui.focus(`{id}:{index}`)
	end
	local function open_submenu(index: number, start: "first"?)
		submenu(0)
		submenu_start = start
		submenu(index)
	end
	local function activate(index: number): boolean
		local item = usable(index)
		if item and item.items then
			local is_pointing = ui.device() == "pointer" or ui.device() == "touch"
			open_submenu(index, if is_pointing then nil else "first")
		elseif item then
			options.close()
			panel.run(item)
		end
		return true
	end

	local function on_key(pressed: string): boolean
		local key, item = keys.unmirrored(pressed, id), usable(current)
		local target = if key == "ArrowDown" then next_usable(current, 1)
			elseif key == "ArrowUp" then next_usable(math.max(current, 1), -1)
			elseif key == "Home" then next_usable(0, 1)
			elseif key == "End" then next_usable(1, -1)
			else find(key, current, #items)
		if target then
			submenu(0)
			focus(target)
		elseif key == "Enter" or key == "Space" or (key == "ArrowRight" and item and item.items) then
			activate(current)
		elseif key == "Escape" or (key == "ArrowLeft" and options.back) then
			(options.back or options.close)()
		end
		-- Tab closes the menu on its way, and shortcuts still work. No other key may reach the menu behind.
		return not string.find(key, "Tab$") and not string.find(key, ".%+.")
	end

	local first = if options.start == "first" then next_usable(0, 1) elseif options.start then next_usable(1, -1) else 0
	local function row(item: Item, index: number): Node
		local function is_open(): boolean
			return submenu() == index
		end
		local function on_hover(inside: boolean)
			if inside and ui.device() == "pointer" and usable(index) then
				focus(index)
				task.wait(REST)
				if current == index and not is_open() then
					open_submenu(if item.items then index else 0)
				end
			end
		end
		return ui.column { on_hover = on_hover,
			ui.row { id = `{id}:{index}`, min_h = 30, px = 8, gap = 8, align = "center", rounded = looks.inner_radius,
				role = if item.checked == nil then "menuitem" else "menuitemcheckbox",
				label = item.label,
				description = if item.shortcut then ui.key_name(item.shortcut) else nil,
				checked = item.checked,
				expanded = if item.items then is_open else nil,
				autofocus = index == first,
				color = if item.danger then theme.danger else nil,
				bg = function() return if is_open() then theme.control() else nil end,
				focused = { bg = theme.control },
				style = looks.control(item.disabled),
				on_focus = function() current = index end,
				on_click = function() return activate(index) end,
				face(item, has_ticks),
			},
			item.items and ui.show(is_open, function()
				return panel.build {
					items = item.items :: { any },
					label = item.label,
					start = submenu_start,
					close = options.close,
					back = function()
						submenu(0)
						focus(index)
					end,
					style = { side = if ui.direction(id) == "rtl" then "left" else "right", offset = 2, my = -5, on_hover = on_hover },
				}
			end),
		}
	end

	for _, item in items do
		has_ticks = has_ticks or (type(item) == "table" and item.checked ~= nil)
	end
	local rows: { Node } = {}
	for index, item in items do
		if item == "-" then
			table.insert(rows, ui.row { role = "separator", h = 1, mx = -4, my = 4, bg = theme.border })
		elseif item then
			table.insert(rows, row(item, index))
		end
	end

	return ui.overlay { id = id, role = "menu", label = options.label, min_w = 180, cursor = "default",
		autofocus = first == 0 and not options.back,
		on_key = on_key,
		on_dismiss = if options.back then nil else options.close,
		transition = 0.1,
		enter = { opacity = 0 },
		style = { looks.panel, options.style },
		ui.scroll { p = 4, rows },
	}
end

return panel
