--!strict
-- Items inside items, of which one is selected. Only the rows in view are mounted.

local keys = require("./parts/keys")
local looks = require("./parts/looks")
local props = require("./parts/props")
local rows = require("./parts/rows")

-- An item is a table with an `id`, a `label`, and for a branch an array of `children`.
export type Props = {
	items: Live<{ any }>,
	value: any,
	expanded: Live<{ [any]: boolean }>?,
	row: ((item: () -> any) -> Child)?,
	on_change: ((id: any) -> ...any)?,
	on_submit: ((item: any) -> ...any)?,
	disabled: Live<boolean>?,
	id: string?,
	label: Live<string>?,
	style: Styles?,
	[number]: never,
}

type Line = { id: any, item: any, level: number, parent: number? }
type Shown = { lines: { Line }, index_of: { [any]: number } }

local INDENT = 16

local theme = ui.theme

local function flatten(roots: { any }, expanded: { [any]: boolean }): Shown
	local lines: { Line }, index_of: { [any]: number } = {}, {}
	local function add(items: { any }, level: number, parent: number?)
		for _, item in items do
			if type(item) ~= "table" or item.id == nil or item.label == nil then
				error("each item of kit.tree needs an 'id' and a 'label'", 0)
			elseif index_of[item.id] then
				error(`two items of kit.tree have the id '{item.id}'`, 0)
			end
			table.insert(lines, { id = item.id, item = item, level = level, parent = parent })
			index_of[item.id] = #lines
			if item.children and expanded[item.id] then
				add(item.children :: any, level + 1, #lines)
			end
		end
	end
	add(roots, 1)
	return { lines = lines, index_of = index_of }
end

local function build(given: Props): Child
	local prefix = props.id()
	local id, items = given.id or prefix, props.get(given.items, {} :: { any })
	local value, change = props.bind(given.value, nil :: any, given.on_change)
	local expanded, set_expanded = props.bind(given.expanded, {} :: { [any]: boolean })
	local view, row_style = rows.view(id, 8), rows.style(id)

	local shown = ui.memo(function() return flatten(items(), expanded()) end)
	local function lines(): { Line }
		return shown().lines
	end
	local function cursor(): number
		return shown().index_of[value()] or 1
	end
	local find = keys.type_ahead(function(index: number): string?
		return tostring(props.read(lines()[index].item.label))
	end)

	local function go_to(index: number)
		view.reveal(index)
		change(lines()[index].id)
	end
	local function set_open(some: { Line }, is_open: boolean)
		local all = table.clone(expanded())
		for _, line in some do
			all[line.id] = if is_open and line.item.children then true else nil
		end
		set_expanded(all)
	end
	local function activate(line: Line)
		if line.item.children then
			set_open({ line }, not expanded()[line.id])
		elseif given.on_submit then
			given.on_submit(line.item)
		end
	end
	local function siblings(of: Line): { Line }
		local found = {}
		for _, line in lines() do
			if line.parent == of.parent then
				table.insert(found, line)
			end
		end
		return found
	end

	local function on_key(pressed: string): boolean
		local key, at, count = keys.unmirrored(pressed, id), cursor(), #lines()
		local line: Line? = lines()[at]
		if not line then
			return false
		end
		local is_open = line.item.children ~= nil and expanded()[line.id] == true
		local below: Line? = lines()[at + 1]
		if key == "Enter" then
			go_to(at)
			activate(line)
		elseif key == "*" then
			set_open(siblings(line), true)
		elseif (key == "ArrowRight" and line.item.children and not is_open) or (key == "ArrowLeft" and is_open) then
			set_open({ line }, not is_open)
		else
			local target = if key == "ArrowDown" then at + 1
				elseif key == "ArrowUp" then at - 1
				elseif key == "ArrowRight" then (if below and below.parent == at then at + 1 else at)
				elseif key == "ArrowLeft" then line.parent or at
				elseif key == "PageDown" then at + view.page()
				elseif key == "PageUp" then at - view.page()
				elseif key == "Home" then 1
				elseif key == "End" then count
				elseif key == "Space" then at
				else find(key, at, count)
			if not target or (keys.is_pad() and math.clamp(target, 1, count) == at) then
				return false
			end
			go_to(math.clamp(target, 1, count))
		end
		return true
	end

	local function row(line: () -> Line, index: () -> number): Child
		local own = line().id
		local function item(): any
			return line().item
		end
		local function is_selected(): boolean
			return value() == own
		end
		local function is_open(): boolean?
			return if item().children then expanded()[own] == true else nil
		end
		return ui.row { role = "treeitem", selected = is_selected, expanded = is_open, px = 6, rounded = looks.inner_radius,
			id = function() return `{prefix}:{index()}` end,
			level = function() return math.min(line().level, 255) end,
			bg = function() return if is_selected() then looks.tint() else nil end,
			hovered = { bg = function() return if is_selected() then looks.tint() else theme.control() end },
			style = row_style,
			-- Selecting an open branch leaves it open, unless the click is on its chevron.
			on_click = function(x: number)
				local along = if ui.direction(id) == "rtl" then view.width() - 8 - x else x
				local turns = not is_open() or is_selected() or along < line().level * INDENT + 8
				change(own)
				if item().children and turns then
					activate(line())
				end
			end,
			on_double_click = function()
				if not item().children then
					activate(line())
				end
			end,
			ui.row { shrink = 0, justify = "end", color = theme.muted, w = function() return line().level * INDENT end,
				ui.show(is_open, function() return looks.down end, function()
					return ui.show(function() return item().children end, function() return looks.onwards end)
				end),
			},
			ui.row { grow = 1, min_w = 0, px = 4, gap = 8, align = "center",
				if given.row then given.row(item) else ui.text { function() return props.read(item().label) end, max_lines = 1 },
			},
		}
	end

	return ui.list { role = "tree", label = given.label, items = lines, key = "id", row = row, grow = 1, p = 4,
		focusable = true,
		active_descendant = function() return `{prefix}:{cursor()}` end,
		style = { view.style, looks.control(given.disabled), given.style or false },
		on_key = on_key,
	}
end

return function(given: Props): Node
	props.check("tree", given, {
		items = "table|function",
		value = "any?",
		expanded = "table|function?",
		row = "function?",
		on_change = "function?",
		on_submit = "function?",
		disabled = "boolean|function?",
	})
	return props.mounted(build, given)
end
