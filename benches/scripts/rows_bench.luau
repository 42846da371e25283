--!strict
-- Rows of one kind: what a row costs once it does something.
local N = 2000
local KIND = "static"

local selected = ui.state(0)

local function size(i: number): Node
	return ui.text { (i * 3) .. " MB", text_size = 12 }
end

local function row(first: Node, second: Node): Node
	return ui.row { gap = 8, px = 12, py = 6, bg = "#1b2230", first, second }
end

local KINDS: { [string]: (number) -> Node } = {}
function KINDS.static(i: number) return row(ui.text { "Row " .. i }, size(i)) end
function KINDS.japanese(i: number) return row(ui.text { "第" .. i .. "行の項目" }, size(i)) end
function KINDS.arabic(i: number) return row(ui.text { "الصف " .. i }, size(i)) end
function KINDS.span(i: number) return row(ui.text { "Row ", ui.span { i, weight = 700 } }, size(i)) end
function KINDS.grid(i: number)
	return ui.grid { columns = { "1fr", 120 } :: { Length }, gap = 8, px = 12, py = 6, bg = "#1b2230", ui.text { "Row " .. i }, size(i) }
end
function KINDS.hover_click(i: number)
	return ui.row { gap = 8, px = 12, py = 6, bg = "#1b2230", hovered = { bg = "#333333" }, on_click = function() print(i) end,
		ui.text { "Row " .. i }, size(i) }
end
function KINDS.live(i: number)
	return ui.row { gap = 8, px = 12, py = 6, bg = function() return if selected() == i then "#ff0000" else "#1b2230" end,
		ui.text { function() return "Row " .. i end }, size(i) }
end
function KINDS.theme(i: number)
	return ui.row { gap = 8, px = 12, py = 6, bg = ui.theme.surface,
		ui.text { "Row " .. i }, ui.text { (i * 3) .. " MB", text_size = 12, color = ui.theme.muted } }
end
function KINDS.button(i: number) return row(ui.text { "Row " .. i }, ui.button { "Open", on_click = function() print(i) end }) end
function KINDS.checkbox(i: number) return row(ui.text { "Row " .. i }, ui.checkbox { "Done", value = ui.state(false) }) end
function KINDS.input(i: number) return row(ui.text { "Row " .. i }, ui.input { label = "x", value = ui.state("x" .. i) }) end

local rows, make = {}, KINDS[KIND]
for i = 1, N do
	rows[i] = make(i)
end
return ui.column { w = 1200, rows }
