--!strict
-- An editor for 100,000 street trees: places on one side, a table over a chart, and an inspector.

local Chart = require("./chart")
local Inspector = require("./inspector")
local kit = require("@lanai/kit")
local survey = require("./survey")

type Tree = survey.Tree

local function streets_in(id: string, places: { any }): { string }?
	for _, place in places do
		local streets = if place.id == id then place.streets else streets_in(id, place.children or {})
		if streets then
			return streets
		end
	end
	return nil
end

local function filter(trees: { Tree }, keeps: (Tree) -> any): { Tree }
	local kept = {}
	for _, tree in trees do
		if keeps(tree) then
			table.insert(kept, tree)
		end
	end
	return kept
end

local function Height(tree: () -> Tree): Child
	return function() return string.format("%.1f m", tree().height) end
end

local function Editor(dark: State<boolean>): Node
	local trees, place = ui.state(survey.trees(100_000)), ui.state("Town", "place")
	local ids = ui.state({ [5] = true } :: { [any]: boolean }, "ids")
	local notify, toasts = kit.toast {}

	local shown = ui.memo(function(): { Tree }
		local streets = streets_in(place(), survey.places) or {}
		return filter(trees(), function(tree) return table.find(streets, tree.street) end)
	end)
	local selected = ui.memo(function(): { Tree }
		local chosen = ids()
		return filter(shown(), function(tree) return chosen[tree.id] end)
	end)

	local function set(tree: Tree, field: string, value: any)
		(tree :: any)[field] = value
		trees(trees())
	end
	local function set_height(tree: Tree, text: string)
		local height = tonumber(text)
		if height and height >= 0 and height <= 99 then
			set(tree, "height", height)
		else
			notify { "A height is a number from 0 to 99.", danger = true }
		end
	end
	local function remove()
		local before, gone = trees(), {}
		for _, tree in selected() do
			gone[tree] = true
		end
		notify { `Removed {#selected()} of {#before}`, action = "Undo", on_click = function() trees(before) end }
		trees(filter(before, function(tree) return not gone[tree] end))
	end
	local actions: { any } = {
		{ label = "Remove", shortcut = "Delete", danger = true, on_click = remove, disabled = function() return #selected() == 0 end },
	}

	local rows = kit.table { id = "rows", label = "Trees", items = shown, key = "id", value = ids, columns = {
		{ field = "id", label = "No.", w = 84, align = "end" },
		{ field = "species", label = "Species", on_edit = function(tree: Tree, text: string) set(tree, "species", text) end },
		{ field = "street", label = "Street" },
		{ field = "height", label = "Height", w = 90, align = "end", on_edit = set_height, cell = Height },
		{ field = "planted", label = "Planted", w = 96, align = "end" },
	} }

	local flat = { border = 0, bg = "transparent", px = 10, hovered = { bg = ui.theme.control } }
	return ui.column { bg = ui.theme.background, text_size = 13.5,
		ui.row { px = 16, py = 8, gap = 4, align = "center", bg = ui.theme.surface, border_bottom = 1, border_color = ui.theme.border,
			ui.text { "Street trees", role = "heading", mr = 12, text_size = 15, weight = 650 },
			kit.menu { "Edit", items = actions, style = { flat } },
			kit.menu { "View", items = { { label = "Dark theme", shortcut = "Mod+D", checked = dark } }, style = { flat } },
			ui.text { function() return `{#shown()} trees` end, id = "count", grow = 1, text_align = "end", color = ui.theme.muted },
		},
		ui.row { grow = 1, basis = 0, min_h = 0,
			kit.split { label = "Places", value = 200, min = 140,
				kit.tree { label = "Places", items = survey.places, value = place, expanded = { Town = true, Harbour = true } },
				kit.split { label = "Chart", vertical = true, value = math.round(ui.viewport().h * 0.64),
					kit.context_menu { items = actions, style = { grow = 1, min_h = 0 }, rows },
					Chart(shown, function() return selected()[1] end),
				},
			},
			ui.column { w = 240, shrink = 0, border_left = 1, border_color = ui.theme.border, Inspector(selected, set) },
		},
		toasts,
	}
end

return function()
	local dark = ui.state(false, "dark")
	return ui.theme:provide(function() return if dark() then kit.themes.dark else kit.themes.light end, function()
		return Editor(dark)
	end)
end
