--!strict
-- The script's tree, and all that is known of the chosen node.

local kit = require("@lanai/kit")
local parts = require("./parts")
local subject = require("./subject")

type Keyed = { key: string, entry: subject.Entry }

local TREE = "nodes"
-- How many rows stay in view above one that the pointer chose.
local CONTEXT = 3

local theme, colors, chosen = ui.theme, parts.colors, parts.chosen
local expanded = ui.state({} :: { [any]: boolean })

local function title_of(kind: string, name: string?): string
	return if name then `{kind} #{name}` else kind
end

local function nested(rows: { subject.Row }): { any }
	local lists: { { any } } = { {} }
	for index, row in rows do
		local item: any = { id = row.id or -index, row = row }
		item.label = if row.id then title_of(row.kind, row.name) else `{row.omitted} more`
		item.children = if row.has_children then {} else nil
		table.insert(lists[row.depth + 1], item)
		lists[row.depth + 2] = item.children
	end
	return lists[1]
end

local function Item(item: () -> any): Child
	return {
		ui.text { function() return item().label end, nowrap = true, shrink = 0,
			color = function() return if item().row.id then colors.name else theme.muted() end },
		ui.text { function() return item().row.text end, max_lines = 1, min_w = 0, grow = 1, basis = 0 },
		ui.text { function() return string.match(item().row.place or "", "[^/\\]*$") end, max_lines = 1, min_w = 0,
			text_size = 12, color = theme.muted },
	}
end

local function Tree(): Node
	local rows = parts.watch(function(): { subject.Row }
		local open = {}
		for id in expanded() do
			table.insert(open, id)
		end
		return subject.outline(open, math.max(chosen(), parts.NONE))
	end)
	-- The pointer's choice opens the way to itself, and closes all else.
	ui.effect(function()
		local id, open = chosen(), {} :: { [any]: boolean }
		if not ui.untrack(parts.is_picking) then
			return
		end
		ui.untrack(function()
			for _, around in if id > 0 then subject.path(id) else { rows()[1] and rows()[1].id } :: { any } do
				open[around] = around ~= id or nil :: any
			end
			expanded(open)
			for index, row in rows() do
				if row.id == id then
					ui.scroll_to(TREE, { index = math.max(index - CONTEXT, 1) })
				end
			end
		end)
	end)
	return kit.tree { id = TREE, label = "Nodes", value = chosen, expanded = expanded, row = Item,
		items = function() return nested(rows()) end }
end

local function Fact(fact: subject.Fact): Node
	return ui.text { pl = 16 * (fact.depth + 1), color = theme.muted,
		"reads ", ui.span { fact.name, color = colors.source }, " = ", fact.value, if fact.place then `  {fact.place}` else "",
	}
end

local function Entry(entry: subject.Entry): Node
	local color, facts = string.match(entry.value, '^"(#%x+)"$'), {} :: { Node }
	for index, fact in entry.reads do
		facts[index] = Fact(fact)
	end
	return ui.column { py = 1, font = "monospace", text_size = 13,
		ui.row { gap = 8, align = "center",
			ui.text { min_w = 0, ui.span { entry.name, color = colors.name }, " = ", ui.span { entry.value, color = colors.value } },
			color ~= nil and (#color == 7 or #color == 9)
				and ui.row { w = 12, h = 12, shrink = 0, rounded = 3, border = 1, border_color = theme.muted, bg = color },
			entry.is_live and ui.text { "live", shrink = 0, px = 5, rounded = 4, font = theme.font, text_size = 11, bg = theme.control },
		},
		facts,
	}
end

local function key_of(entry: subject.Entry): string
	local key = `{entry.name} {entry.value} {entry.is_live}`
	for _, fact in entry.reads do
		key ..= `{fact.name} {fact.value} {fact.place}`
	end
	return key
end

-- An entry is built again only when its words change.
local function Section(title: string, entries: () -> { subject.Entry }, if_empty: string?): Child
	local function keyed(): { Keyed }
		local all: { Keyed } = {}
		for index, entry in entries() do
			all[index] = { key = `{index} {key_of(entry)}`, entry = entry }
		end
		return all
	end
	return ui.show(function() return entries()[1] or if_empty end, function()
		return {
			parts.Heading(title),
			ui.each(keyed, "key", function(item: () -> Keyed) return Entry(item().entry) end),
			ui.text { if_empty or "", color = theme.muted, hidden = function() return entries()[1] ~= nil end },
		}
	end)
end

local function Details(): Node
	local details: () -> any = parts.watch(function(): any
		return subject.details(math.max(chosen(), parts.NONE))
	end)
	local function field(name: string, otherwise: any): () -> any
		return function() return details() and details()[name] or otherwise end
	end
	local function place(): string
		local line = field("place", nil)()
		return if not line then "" elseif details().is_own_place then line else `inside {line}`
	end
	local box = parts.watch(function(): string
		local boxes, round = subject.boxes(math.max(chosen(), parts.NONE)), parts.round
		if not boxes then
			return "It has no box."
		end
		local outer, inner = boxes[1], boxes[2]
		local content = if inner[3] == outer[3] and inner[4] == outer[4] then "" else `, content {round(inner[3])} × {round(inner[4])}`
		return `{round(outer[3])} × {round(outer[4])} at {round(outer[1])}, {round(outer[2])}{content}`
	end)

	return ui.show(details, function()
		return ui.scroll { label = "Details", grow = 1, p = 12, selectable = true, break_words = true,
			ui.row { gap_x = 12, wrap = true, align = "baseline", justify = "between",
				ui.text { function() return title_of(`ui.{field("kind", "")()}`, field("name", nil)()) end, text_size = 16, weight = 600 },
				ui.text { place, min_w = 0, color = theme.accent },
			},
			ui.text { box, mt = 2, color = theme.muted },
			Section("Props", field("props", {}), "None."),
			Section("A screen reader is told", field("told", {}), "Nothing: it only holds or decorates others."),
			Section("The control's defaults", field("defaults", {})),
		}
	end, function()
		return ui.text { p = 12, color = theme.muted, function()
			return if chosen() > 0 then "That node is gone." else "Point at anything, and click to keep it."
		end }
	end)
end

return function(is_wide: boolean): Node
	parts.is_marked(true)
	ui.cleanup(function() parts.is_marked(false) end)
	return kit.split { label = "The tree's edge", vertical = not is_wide, value = if is_wide then 340 else 236, Tree(), Details() }
end
