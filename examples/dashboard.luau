--!strict
-- A server dashboard: cards, an animated chart and a list of 10,000 requests that can be filtered.

type Request = { id: number, route: string, status: number, ms: number }

local ROUTES = { "/api/search", "/api/orders", "/assets/app.js", "/api/session", "/health", "/api/cart" }
local TRAFFIC: { [string]: { number } } = {
	Day = { 22, 18, 14, 19, 34, 52, 47, 68, 61, 83, 74, 58 },
	Week = { 41, 55, 49, 66, 72, 38, 30, 47, 63, 70, 88, 79 },
	Month = { 12, 20, 27, 25, 39, 44, 41, 56, 62, 60, 77, 92 },
}
local GREEN, AMBER = "#2fb37f", "#e09a2b"

local requests: { Request } = {}
for id = 1, 10_000 do
	local status = if id % 23 == 4 then 500 elseif id % 7 == 2 then 404 else 200
	requests[id] = { id = id, route = ROUTES[id * 5 % #ROUTES + 1], status = status, ms = 8 + id * 37 % 180 }
end

local dark = ui.state(true, "dark")
local period = ui.state("Day", "period")
local query = ui.state("", "query")

local matches = ui.memo(function(): { Request }
	local found, text = {}, query()
	for _, request in requests do
		if string.find(request.route, text, 1, true) then
			table.insert(found, request)
		end
	end
	return found
end)

local function Card(title: string, style: Style, content: { Child })
	local theme = ui.theme
	return ui.column {
		p = 16, gap = 10, rounded = 12, border = 1, bg = theme.surface, border_color = theme.border, style = style,
		ui.text { title, text_size = 12, color = theme.muted },
		content,
	}
end

local function Figure(title: string, value: any, change: string, color: string)
	return Card(title, {}, {
		ui.row { align = "baseline", justify = "between",
			ui.text { value, text_size = 24, weight = 700 },
			ui.text { change, text_size = 12, color = color },
		},
	})
end

local function Bar(index: number)
	local height = ui.spring(function() return `{TRAFFIC[period()][index]}%` end)
	local fill: Gradient = { stops = { "#7aa5ff", "#6f5bf0" } }
	return ui.row { id = `bar {index}`, grow = 1, h = height, rounded = 5, bg = fill, hovered = { opacity = 0.7 } }
end

local function Load(name: string, share: number)
	return ui.column { gap = 6,
		ui.row { justify = "between", text_size = 13, name, `{share}%` },
		ui.progress { label = name, value = share, max = 100 },
	}
end

local function RequestRow(request: () -> Request)
	local function color(): string
		return if request().status == 200 then GREEN elseif request().status == 404 then AMBER else ui.theme().danger
	end
	return ui.row { py = 5, pr = 16, gap = 16, text_size = 13,
		ui.text { function() return request().status end, color = color, weight = 700 },
		ui.text { function() return request().route end, font = "monospace", grow = 1 },
		ui.text { function() return `{request().ms} ms` end, color = ui.theme.muted },
	}
end

local function total(): string
	local sum = 0
	for _, thousands in TRAFFIC[period()] do
		sum += thousands
	end
	return `{sum}k`
end

local function Dashboard()
	local bars = {}
	for index in TRAFFIC.Day do
		bars[index] = Bar(index)
	end
	return ui.column { p = 20, gap = 14,
		ui.row { gap = 16, align = "center",
			ui.text { "Edge cluster", text_size = 22, weight = 700, grow = 1, role = "heading" },
			ui.checkbox { "Dark", value = dark },
			ui.select { id = "period", label = "Period", value = period, options = { "Day", "Week", "Month" }, w = 110 },
		},
		ui.grid { grow = 1, min_h = 0, gap = 14, columns = { "1fr", "1fr", "1fr" }, rows = { "auto", 190, "1fr" },
			Figure("Requests", total, "▲ 12%", GREEN),
			Figure("Median latency", "42 ms", "▼ 3 ms", GREEN),
			Figure("Errors", "0.4%", "▲ 0.1%", AMBER),
			Card("Traffic", { col_span = 2 }, { ui.row { h = 130, gap = 10, align = "end", bars } }),
			Card("Load", { justify = "between" }, { Load("Processor", 64), Load("Memory", 41), Load("Disk", 78) }),
			Card("Recent requests", { col_span = 3, min_h = 0 }, {
				ui.input { id = "filter", label = "Filter", placeholder = "Filter by route", value = query, text_size = 13,
					position = "absolute", top = 9, right = 16, w = 200, py = 4 },
				ui.list { id = "requests", grow = 1, mt = 4, items = matches, key = "id", row = RequestRow },
			}),
		},
	}
end

return function()
	return ui.theme:provide(function() return if dark() then ui.themes.dark else ui.themes.light end, Dashboard)
end
