--!strict
-- Shows something of every kind of grant, in a strip under an application.
local host = require("@host")

return function(Application: () -> Node): Node
	local log, rolled, secret = ui.state("", "log"), ui.state(0), ui.state("")
	local function tell(what: any)
		print(what)
		log(string.sub(`{log()} {what}`, -40))
	end
	local function Action(name: string, act: () -> any): Node
		return ui.button { name, id = name, p = 2, on_click = function()
			local _, result = pcall(act)
			tell(result)
		end }
	end

	host.ping(function(event) tell(`{event.n}@{os.time()}`) end)
	ui.export { note = tell }
	ui.shortcut("Mod+J", function() tell("jump") end)
	-- The order of a table's keys is the same in a replay.
	ui.effect(function()
		local keys = {}
		for key in host.status().flags do
			table.insert(keys, key)
		end
		print(table.concat(keys, "+"), host.status().at * 10)
	end)

	return ui.column {
		ui.column { grow = 1, min_h = 0, clip = true, Application() },
		ui.row { wrap = true, gap = 3, h = 90, shrink = 0, align = "start", text_size = 11, bg = ui.theme.surface,
			Action("roll", function() return rolled(host.roll(6)) or rolled() end),
			Action("fetch", function() return host.fetch("page") end),
			Action("buy", function() return host.buy(rolled()) end),
			Action("keep", function()
				ui.store("count", (ui.stored("count") or 0) + 1)
				return ui.stored("count")
			end),
			Action("copy", function() return ui.copy(log()) and ui.open_url("https://example.com") end),
			ui.button { "break", id = "break", p = 2, on_click = function() error(`broken at {rolled()}`) end },
			ui.input { id = "field", label = "Field", w = 70, p = 2 },
			ui.input { id = "secret", label = "Secret", w = 50, p = 2, password = true, value = secret },
			ui.image { src = "badge", label = "Badge" },
			ui.image { src = "late/face", label = "Face" },
			ui.image { src = "texture", label = "Texture" },
			ui.custom { name = "gauge", data = function() return { width = rolled() } end, bg = "teal" },
			ui.text { function() return `{host.status().score} {ui.viewport().scale} {ui.viewport().safe.top}` end },
			ui.each(host.bag, "key", function(item: () -> { key: number, name: string })
				return ui.text { function() return item().name end }
			end),
			ui.text { log },
		},
	}
end
