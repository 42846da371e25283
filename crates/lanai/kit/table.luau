--!strict
-- Rows under a header, to sort, select and edit. Only the rows in view are mounted.

local columns = require("./parts/columns")
local keys = require("./parts/keys")
local looks = require("./parts/looks")
local props = require("./parts/props")
local rows = require("./parts/rows")
local selection = require("./parts/selection")
local sorting = require("./parts/sorting")

export type Column = columns.Column
export type Sort = sorting.Sort
export type Props = {
	items: Live<{ any }>,
	key: string | (item: any) -> any,
	columns: { Column },
	value: Live<{ [any]: boolean }>?,
	sort: (Sort | () -> any)?,
	on_change: ((selected: { [any]: boolean }) -> ...any)?,
	on_submit: ((item: any) -> ...any)?,
	disabled: Live<boolean>?,
	id: string?,
	label: Live<string>?,
	style: Styles?,
	[number]: never,
}

type Edit = { key: any, column: number, text: string, selects: boolean }

local COLUMN: props.Shape =
	{ field = "string", label = "string|function", w = "number?", align = "string?", cell = "function?", on_edit = "function?" }
local RESIZE_STEP = 16
-- Around a cell, so that the edge of the table does not cut its focus ring.
local INSET = 3

local theme = ui.theme

local function exact_text(value: any): string
	return if value == nil then "" else tostring(value)
end

-- Without the error of binary fractions.
local function text_of(value: any): string
	return if type(value) == "number" and value % 1 > 0 then string.format("%.15g", value) else exact_text(value)
end

local function editor(edit: Edit, label: any, finish: (text: string?) -> (), leave: () -> ()): Node
	local text = ui.state(edit.text)
	local function stop(keeps: boolean)
		leave()
		finish(if keeps then text() else nil)
	end
	-- A shortcut may save, and a pad's shoulder may take the table away, so each must find the edit made.
	return ui.row { grow = 1, min_w = 0,
		on_key = function(key: string)
			if keys.is_shortcut(key) then
				stop(true)
			end
		end,
		on_key_down = function(code: string)
			if string.find(code, "Shoulder$") then
				stop(true)
			end
		end,
		ui.input { label = label, value = text, autofocus = true, grow = 1, min_w = 0, px = 6, py = 4, rounded = looks.inner_radius,
			selection = ui.state({ anchor = if edit.selects then 0 else #edit.text, focus = #edit.text }),
			on_change = function() return true end,
			on_click = function() return true end,
			on_double_click = function() return true end,
			on_blur = function() finish(text()) end,
			on_key = function(key: string)
				local ends = key == "Enter" or key == "Escape" or key == "Tab" or key == "Shift+Tab"
				if ends then
					stop(key ~= "Escape")
				end
				return ends
			end,
		},
	}
end

local function build(given: Props): Child
	local prefix, all, key = props.id(), given.columns, given.key
	local id = given.id or prefix
	-- A new box for each write, even of the same array, so that an item which was changed in place is shown afresh.
	local written = ui.memo(function(): { { any } } return { props.read(given.items) or {} } end)
	local key_of: (any) -> any = if type(key) == "string" then function(item: any) return item[key] end else key
	local selected, set_selected = props.bind(given.value, {} :: selection.Keys, given.on_change)
	local sort, set_sort = props.bind(given.sort, nil :: Sort?)
	local sorted = ui.memo(function(): { any }?
		local by = sort()
		return by and sorting(written()[1], by)
	end)
	local function items(): { any }
		return sorted() or written()[1]
	end

	local view, row_style = rows.view(id, columns.HEADER_HEIGHT), rows.style(id)
	local widths, chosen = columns.widths(all, view.width), selection(items, key_of, selected, set_selected)
	local column, in_header, editing = ui.state(1), ui.state(false), ui.state(nil :: Edit?)
	local tint = ui.memo(looks.tint)

	-- The header is row 0.
	local function cursor(): number
		return if in_header() then 0 else chosen.cursor()
	end
	local function sort_by(index: number)
		local by, field = sort(), all[index].field
		column(index)
		in_header(true)
		set_sort({ field = field, descending = by ~= nil and by.field == field and not by.descending })
		ui.scroll_to(id, { y = 0 })
	end
	local function edit(typed: string?): boolean
		local item, spec = items()[cursor()], all[column()]
		if item and spec.on_edit then
			view.reveal(cursor(), widths.span(column()))
			editing({ key = key_of(item), column = column(), text = typed or exact_text(item[spec.field]), selects = not typed })
		end
		return editing() ~= nil
	end
	local function activate()
		if cursor() == 0 then
			sort_by(column())
		elseif not edit() and given.on_submit then
			given.on_submit(items()[cursor()])
		end
	end
	local function go_to(index: number, shift: boolean, ctrl: boolean)
		in_header(index == 0)
		if index > 0 and shift then
			chosen.extend(index, ctrl)
		elseif index > 0 then
			(if ctrl then chosen.move else chosen.only)(index)
		end
	end

	local function move(name: string, shift: boolean, ctrl: boolean): boolean
		local at, across, last = cursor(), column(), #items()
		local first = math.min(if shift then 1 else 0, at)
		if name == "ArrowDown" or name == "ArrowUp" then
			at = math.clamp(at + (if name == "ArrowDown" then 1 else -1), first, last)
		elseif name == "PageDown" or name == "PageUp" then
			at = math.clamp(at + (if name == "PageDown" then 1 else -1) * view.page(), math.min(1, at), last)
		elseif name == "ArrowRight" or name == "ArrowLeft" then
			across = math.clamp(across + (if name == "ArrowRight" then 1 else -1), 1, #all)
		elseif name == "Home" or name == "End" then
			across = if name == "Home" then 1 else #all
			at = if not ctrl then at elseif name == "Home" then math.min(1, last) else last
			ctrl = false
		else
			return false
		end
		if at == cursor() and across == column() and keys.is_pad() then
			return false
		end
		column(across)
		view.reveal(at, widths.span(across))
		if at ~= cursor() then
			go_to(at, shift, ctrl)
		end
		return true
	end

	local function on_key(pressed: string): boolean
		if editing() then
			-- An arrow that the input had no use for must not take focus from it.
			return string.find(pressed, "Arrow") ~= nil
		elseif keys.is_character(pressed) then
			return edit(pressed)
		end
		local chord, at = string.gsub(keys.unmirrored(pressed, id), "Meta%+", "Ctrl+"), cursor()
		if chord == "Enter" or (chord == "Space" and at == 0) then
			activate()
		elseif chord == "F2" then
			return edit()
		elseif at == 0 and (chord == "Shift+ArrowRight" or chord == "Shift+ArrowLeft") then
			widths.resize(column(), widths.of[column()]() + (if chord == "Shift+ArrowRight" then 1 else -1) * RESIZE_STEP)
		elseif chord == "Ctrl+A" and #items() > 0 then
			chosen.all()
		elseif at > 0 and (chord == "Space" or chord == "Ctrl+Space") then
			chosen.toggle(at)
		elseif at > 0 and chord == "Shift+Space" then
			chosen.only(at)
		else
			local shift, ctrl = string.find(chord, "Shift+", 1, true) ~= nil, string.find(chord, "Ctrl+", 1, true) ~= nil
			return not string.find(chord, "Alt+", 1, true) and move(string.match(chord, "%w+$") or "", shift, ctrl)
		end
		return true
	end

	local styles: { any } = {}
	for index, spec in all do
		styles[index] = { role = "cell", mx = INSET, shrink = 0, rounded = 2, text_align = spec.align,
			w = function() return math.max(widths.of[index]() - 2 * INSET, 0) end,
			on_press = function() column(index) end,
		}
	end

	local function cell(item: () -> any, own: any, index: number, name: string): Node
		local spec = all[index]
		local function text(): string
			return text_of(item()[spec.field])
		end
		local function plain(): Child
			if spec.cell then
				return ui.row { id = name, h = rows.HEIGHT - 2 * INSET - 1, px = 7, gap = 6, align = "center", justify = spec.align, clip = true,
					style = styles[index], spec.cell(item) }
			end
			return ui.text { text, id = name, px = 7, py = 4, max_lines = 1, style = styles[index] }
		end
		local on_edit = spec.on_edit
		if not on_edit then
			return plain() :: Node
		end
		return ui.show(function()
			local now = editing()
			return now and now.key == own and now.column == index
		end, function()
			local started = editing() :: Edit
			ui.cleanup(function()
				if editing() == started then
					editing(nil)
				end
			end)
			local function finish(typed: string?)
				if editing() == started then
					editing(nil)
					if typed and typed ~= text() and typed ~= exact_text(item()[spec.field]) then
						on_edit(item(), typed)
					end
				end
			end
			return ui.row { id = name, style = styles[index], editor(started, spec.label, finish, function() ui.focus(id) end) }
		end, plain)
	end

	local function row(listed: () -> any, index: () -> number): Child
		local function item(): any
			written()
			return listed()
		end
		local own, cells = key_of(item()), {} :: { Node }
		for at in all do
			cells[at] = cell(item, own, at, `{prefix}:row {own}:{at}`)
		end
		local function is_selected(): boolean
			return selected()[own] == true
		end
		return ui.row { role = "row", selected = is_selected, min_w = widths.total, border_bottom = 1, border_color = theme.control,
			bg = function() return if is_selected() then tint() else nil end,
			style = row_style,
			on_click = function()
				local held = ui.modifiers()
				if (held.ctrl or held.meta) and not held.shift then
					in_header(false)
					chosen.toggle(index())
				else
					go_to(index(), held.shift, held.ctrl or held.meta)
				end
			end,
			on_double_click = activate,
			-- A context menu around the table is then about the row that was asked about.
			on_context_menu = function()
				if not is_selected() then
					go_to(index(), false, false)
				end
			end,
			cells,
		}
	end

	-- The checker cannot infer a list's types from items that may be anything.
	return (ui.list :: any) { role = "grid", label = given.label, items = items, key = key, row = row, grow = 1,
		bg = theme.surface, font_features = "tnum", focusable = true,
		header = columns.header {
			columns = all, widths = widths, id = id, prefix = prefix, sort = sort, on_click = sort_by,
		},
		active_descendant = function()
			local item = items()[cursor()]
			return if item then `{prefix}:row {key_of(item)}:{column()}` else `{prefix}:0:{column()}`
		end,
		style = { view.style, looks.control(given.disabled), given.style or false },
		on_key = on_key,
	}
end

return function(given: Props): Node
	props.check("table", given, {
		items = "table|function",
		key = "string|function",
		columns = "table",
		value = "table|function?",
		sort = "table|function?",
		on_change = "function?",
		on_submit = "function?",
		disabled = "boolean|function?",
	})
	if #given.columns == 0 then
		error("kit.table needs at least one column", 2)
	end
	for _, column in given.columns do
		props.check_entry("a column of kit.table", column, COLUMN)
	end
	return props.mounted(build, given)
end
