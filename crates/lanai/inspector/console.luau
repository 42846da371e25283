--!strict
-- What the script has printed, its errors, and a line of Luau to run in it.

local parts = require("./parts")
local subject = require("./subject")

local KEPT = 500

local theme, colors = ui.theme, parts.colors
local console = {}

local known: { subject.Line } = {}
local lines = parts.watch(function(): { subject.Line }
	-- The last one's count may have grown.
	local last = table.remove(known)
	local fresh = subject.log(if last then last.id - 1 else 0)
	table.move(fresh, 1, #fresh, #known + 1, known)
	known = table.move(known, math.max(#known - KEPT, 0) + 1, #known, 1, {})
	return table.clone(known)
end)

console.errors = ui.memo(function(): number
	local count = 0
	for _, line in lines() do
		count += if line.kind == "error" then 1 else 0
	end
	return count
end)

local function Line(line: () -> subject.Line): Node
	local kind = line().kind
	local color: any = if kind == "error" then theme.danger
		elseif kind == "warning" then colors.warning
		elseif kind == "result" then colors.value
		elseif kind == "input" then theme.muted
		else nil
	return ui.row { px = 12, py = 4, gap = 8, align = "start", border_bottom = 1, border_color = theme.control,
		ui.text { if kind == "input" then "> " else "", line().text, grow = 1, min_w = 0, color = color },
		ui.text { function() return line().count > 1 and `×{line().count}` end, shrink = 0, color = theme.muted },
	}
end

local draft, history, recalled = ui.state(""), {} :: { string }, 1

local function run(code: string)
	if string.find(code, "%S") then
		subject.run(code)
		table.insert(history, code)
		recalled = #history + 1
		draft("")
		ui.scroll_to("log", { y = math.huge })
	end
end

local function recall(key: string): boolean
	if key ~= "ArrowUp" and key ~= "ArrowDown" then
		return false
	end
	recalled = math.clamp(recalled + (if key == "ArrowUp" then -1 else 1), 1, #history + 1)
	draft(history[recalled] or "")
	return true
end

function console.Page(): Node
	-- The arrows must be able to pass over this page's tab.
	if ui.device() ~= "keyboard" then
		task.defer(ui.focus, "code")
	end
	return ui.column { grow = 1, min_h = 0, font = "monospace", text_size = 13,
		ui.list { id = "log", role = "log", label = "Log", items = lines, key = "id", row = Line, follow = true,
			grow = 1, selectable = true, break_words = true },
		ui.input { id = "code", label = "Luau to run", placeholder = "Luau. Named states are locals.", value = draft,
			m = 8, shrink = 0, on_submit = run, on_key = recall },
	}
end

return console
