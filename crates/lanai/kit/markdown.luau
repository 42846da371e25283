--!strict
-- Markdown as selectable text. HTML stays text, and images come only from the script's folder.

local markdown = require("@lanai/markdown")
local props = require("./parts/props")

export type Props = {
	--- The document. When a live one grows at its end, only its last block is built again.
	text: string | () -> string,
	--- Called for a click on a link. By default it is `ui.open_url`.
	on_link: ((url: string) -> ...any)?,
	id: string?,
	label: Live<string>?,
	style: Styles?,
}

type Element = markdown.Element
type OnLink = (url: string) -> ...any

local GAP = 10
local HEADING_SIZES = { 26, 20, 17, 15, 14, 13 }
-- A live document's blocks are in groups of this many, so that a change to the last visits no others.
local GROUP = 32
local STYLES: { [string]: any } = {
	emphasis = { italic = true },
	strong = { weight = 700 },
	strike = { strike = true },
}

local function content(element: Element): { Element | string }
	return element :: any
end

local function plain(element: Element): string
	local words = {}
	for index, part in ipairs(content(element)) do
		words[index] = if type(part) == "string" then part else plain(part)
	end
	return table.concat(words)
end

-- Gives nil for an image that is elsewhere or cannot be read, since a document is often someone else's.
local function Image(element: Element, style: Style): Node?
	local path = string.gsub(element.url or "", "%%(%x%x)", function(code)
		return string.char(tonumber(code, 16) :: number)
	end)
	if string.find(path, "^[/\\]") or string.find(path, ":") or string.find(`/{path}/`, "[/\\]%.%.[/\\]") then
		return nil
	end
	local ok, image = pcall(function()
		return ui.image { src = path, label = string.sub(plain(element), 1, 1000), style = style }
	end)
	return if ok then image else nil
end

local function Inline(part: Element | string, on_link: OnLink): Child
	if type(part) == "string" then
		return part
	end
	local image = if part.kind == "image" then Image(part, {}) else nil
	if image then
		return image
	end
	local parts: { Child } = {}
	for index, inner in ipairs(content(part)) do
		parts[index] = Inline(inner, on_link)
	end
	if part.kind == "code" then
		return ui.span { parts, font = "monospace", bg = "#8891a02e", rounded = 4 }
	elseif part.kind == "link" then
		local url = part.url or ""
		return ui.span { parts, role = "link", color = ui.theme.accent, underline = true, cursor = "pointer",
			on_click = function()
				on_link(url)
				return true
			end,
		}
	end
	return ui.span { parts, style = STYLES[part.kind] }
end

local function Text(parts: { Element | string }, on_link: OnLink, style: any): Node
	local only = parts[1]
	if #parts == 1 and type(only) == "table" and only.kind == "image" then
		local image = Image(only, { max_w = "100%", align_self = "start", fit = "contain" } :: any)
		if image then
			return image
		end
	end
	local children: { Child } = {}
	for index, part in ipairs(parts) do
		children[index] = Inline(part, on_link)
	end
	return ui.text { children, style = style }
end

local BLOCKS: { [string]: (element: Element, on_link: OnLink) -> Node } = {}

-- The item of a tight list has text where other containers have a paragraph.
local function Blocks(element: Element, on_link: OnLink): { Node }
	local nodes: { Node }, loose: { Element | string } = {}, {}
	local function flush()
		if #loose > 0 then
			table.insert(nodes, Text(loose, on_link))
			loose = {}
		end
	end
	for _, part in ipairs(content(element)) do
		if type(part) == "table" and BLOCKS[part.kind] then
			flush()
			table.insert(nodes, BLOCKS[part.kind](part, on_link))
		else
			table.insert(loose, part)
		end
	end
	flush()
	return nodes
end

function BLOCKS.paragraph(element, on_link)
	return Text(content(element), on_link)
end

function BLOCKS.heading(element, on_link)
	local level = element.level or 1
	local style = { role = "heading", level = level, text_size = HEADING_SIZES[level], weight = 700, line_height = 1.3 }
	return Text(content(element), on_link, style)
end

function BLOCKS.quote(element, on_link)
	return ui.row { gap = 12, color = ui.theme.muted,
		ui.row { w = 3, shrink = 0, rounded = 2, bg = ui.theme.border },
		ui.column { gap = GAP, grow = 1, min_w = 0, Blocks(element, on_link) },
	}
end

function BLOCKS.code_block(element)
	return ui.text { plain(element), font = "monospace", text_size = 13, direction = "ltr",
		px = 12, py = 10, rounded = ui.theme.radius, bg = "#8891a01f",
	}
end

function BLOCKS.rule()
	return ui.row { h = 1, my = 4, shrink = 0, bg = ui.theme.border }
end

function BLOCKS.list(element, on_link)
	local items: { Element }, rows = element :: any, {}
	local width = if element.start then 8 + 9 * #tostring(element.start + #items - 1) else 16
	for index, item in ipairs(items) do
		local marker = if item.checked ~= nil
			then ui.text { if item.checked then "☑" else "☐", role = "checkbox", checked = item.checked, label = "Done" }
			else ui.text { if element.start then `{element.start + index - 1}.` else "•", color = ui.theme.muted }
		rows[index] = ui.row { role = "listitem", gap = 6,
			ui.row { min_w = width, shrink = 0, justify = "end", marker },
			ui.column { gap = 4, grow = 1, min_w = 0, Blocks(item, on_link) },
		}
	end
	return ui.column { role = "list", gap = 4, rows }
end

function BLOCKS.table(element, on_link)
	local align, cells = element.align or {}, {} :: { Node }
	for index, row in ipairs(element :: any) do
		for column, cell in ipairs(row) do
			local style: any = if index == 1
				then { role = "columnheader", weight = 600, bg = "#8891a01f" }
				else { role = "cell", border_top = 1, border_color = ui.theme.border }
			table.insert(cells, ui.column { px = 12, py = 6, text_align = align[column], style = style, Text(cell, on_link) })
		end
	end
	local columns = table.create(#align, "auto" :: string) :: { string }
	return ui.grid { role = "table", columns = columns, align_self = "start", max_w = "100%",
		border = 1, border_color = ui.theme.border, rounded = ui.theme.radius, clip = true,
		cells,
	}
end

-- A link that is too long to open is the document's fault, and no error of the script's.
local function open_url(url: string)
	pcall(ui.open_url, url)
end

local function itself<T>(value: T): T
	return value
end

local function Growing(text: () -> string, on_link: OnLink): Node
	type Group = { blocks: { Element }, state: State<{ Element }> }
	local parse, groups = markdown.parser(), {} :: { Group }
	local shown = ui.state(groups)

	ui.effect(function()
		local blocks, kept = parse(text() or "")
		local before, needed = #groups, math.ceil((kept + #blocks) / GROUP)
		for number = kept // GROUP + 1, needed do
			local group = groups[number] or { blocks = {}, state = ui.state({} :: { Element }) }
			groups[number] = group
			local offset = (number - 1) * GROUP
			for index = math.max(1, kept - offset + 1), GROUP do
				group.blocks[index] = blocks[offset + index - kept]
			end
			group.state(group.blocks)
		end
		for number = before, needed + 1, -1 do
			groups[number] = nil
		end
		if needed ~= before then
			shown(groups)
		end
	end)

	return ui.each(shown, itself, function(group: () -> Group)
		return ui.column { gap = GAP,
			ui.each(group().state, itself, function(block: () -> Element)
				return BLOCKS[block().kind](block(), on_link)
			end),
		}
	end)
end

return function(given: Props): Node
	props.check("markdown", given, { text = "string|function", on_link = "function?" })
	local text, on_link = given.text, given.on_link or open_url
	return ui.column { id = given.id, label = given.label, style = given.style,
		gap = GAP, selectable = true, break_words = true, line_height = 1.45,
		if type(text) == "string" then Blocks((markdown.parser()(text)) :: any, on_link) else Growing(text, on_link),
	}
end
