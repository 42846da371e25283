--!strict
-- Every widget of the kit, in either theme, right to left and zoomed.

local kit = require("@lanai/kit")

local theme = ui.theme

local function Card(title: string, content: { Node }): Node
	return ui.column { p = 16, gap = 14, min_w = 0, rounded = 12, bg = theme.surface, border = 1, border_color = theme.border,
		ui.text { title, role = "heading", weight = 600 },
		content,
	}
end

local function Note(text: string): Node
	return ui.text { text, color = theme.muted }
end

local function Fields(): Node
	return Card("Fields", {
		kit.combobox { label = "City", placeholder = "City", options = { "Accra", "Bergen", "Cusco", "Hanoi", "Lisbon", "Osaka" } },
		kit.number { label = "Guests", value = 2, min = 1, max = 12 },
		kit.radio_group { label = "Room", value = "Double", options = { "Single", "Double", "Suite" }, style = { py = 2 } },
		kit.switch { "Breakfast", value = true },
	})
end

local function Popups(notify: (any) -> ()): Node
	local asking = ui.state(false)
	local function item(label: string, shortcut: string?): any
		return { label = label, shortcut = shortcut, on_click = function() notify(label) end }
	end
	local function delete()
		asking(false)
		notify { "Trip deleted", action = "Undo", on_click = function() notify("Trip restored") end }
	end
	local items: { any } = {
		item("New trip", "Mod+N"),
		{ label = "Share", items = { item("Copy link"), item("Send by email") } },
		{ label = "Archive", disabled = true },
		"-",
		{ label = "Show prices", checked = ui.state(true) },
		"-",
		{ label = "Delete…", danger = true, on_click = function() asking(true) end },
	}
	return Card("Menus and messages", {
		ui.row { gap = 8, wrap = true,
			kit.menu { "Trip", items = items },
			kit.tooltip { text = "Shows a toast", ui.button { "Save", primary = true, on_click = function() notify("Trip saved") end } },
			ui.button { "Delete", on_click = function() asking(true) end },
		},
		kit.context_menu { items = items,
			style = { grow = 1, min_h = 80, align = "center", justify = "center", rounded = 8, bg = theme.control, focusable = true },
			Note("Right-click here"),
		},
		kit.dialog { open = asking, label = "Delete this trip?",
			Note("Its bookings stay as they are."),
			ui.row { gap = 8, justify = "end",
				ui.button { "Keep it", on_click = function() asking(false) end },
				ui.button { "Delete it", primary = true, bg = theme.danger, on_click = delete },
			},
		},
	})
end

local function Navigation(): Node
	local function screens(): Node
		return kit.screens { value = { "list" }, screens = {
			list = function(go)
				return ui.column { gap = 12, align = "start", Note("Screens are a stack."),
					ui.button { "Details", on_click = function() go.push("details") end } }
			end,
			details = function(go)
				return ui.column { gap = 12, align = "start", Note("Escape goes back too."), ui.button { "Back", on_click = go.back } }
			end,
		} }
	end
	return Card("Navigation", {
		kit.tabs { label = "Examples", options = {
			{ value = "Markdown", content = function()
				return kit.markdown { text = "Text can be **bold** or `code`.\n\n- Pack light\n- Leave early" }
			end },
			{ value = "Screens", content = screens },
		} },
	})
end

local function Data(): Node
	local trips = {}
	for n = 1, 1000 do
		local cities = { "Accra", "Bergen", "Cusco", "Hanoi", "Lisbon", "Osaka" }
		trips[n] = { id = n, city = cities[n * 5 % 6 + 1], nights = n * 7 % 13 + 1, price = n * 379 % 900 + 120 }
	end
	local items = ui.state(trips)
	local function rename(trip: any, text: string)
		trip.city = text
		items(trips)
	end
	return Card("A tree and a table, in a split", {
		kit.split { label = "Folders", value = 200, style = { h = 250, border = 1, border_color = theme.border, rounded = 8, clip = true },
			kit.tree { label = "Folders", value = "summer", expanded = { trips = true }, items = {
				{ id = "trips", label = "Trips", children = { { id = "spring", label = "Spring" }, { id = "summer", label = "Summer" } } },
				{ id = "ideas", label = "Ideas", children = { { id = "islands", label = "Islands" } } },
			} },
			kit.table { label = "Trips", items = items, key = "id", value = { [2] = true }, columns = {
				{ field = "id", label = "No.", w = 70 },
				{ field = "city", label = "City", on_edit = rename },
				{ field = "nights", label = "Nights", w = 100, align = "end" },
				{ field = "price", label = "Price", w = 100, align = "end" },
			} },
		},
	})
end

return function()
	local dark, mirrored, large = ui.state(false, "dark"), ui.state(false, "mirrored"), ui.state(false, "large")
	return theme:provide(function() return if dark() then kit.themes.dark else kit.themes.light end, function()
		local notify, toasts = kit.toast {}
		return ui.scroll { p = 24, gap = 16, bg = theme.background,
			direction = function(): "ltr" | "rtl" return if mirrored() then "rtl" else "ltr" end,
			zoom = function() return if large() then 1.25 else 1 end,
			ui.row { gap = 20, align = "center", wrap = true,
				ui.text { "The kit", role = "heading", grow = 1, text_size = 22, weight = 700 },
				kit.switch { "Dark", value = dark },
				kit.switch { "Right to left", value = mirrored },
				kit.switch { "Large", value = large },
			},
			ui.grid { gap = 16, columns = { "repeat(auto-fill, minmax(280, 1fr))" }, Fields(), Popups(notify), Navigation() },
			Data(),
			toasts,
		}
	end)
end
