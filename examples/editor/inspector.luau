--!strict
-- The fields of the selected tree.

local kit = require("@lanai/kit")
local survey = require("./survey")

local function Field(label: string, control: Node): Node
	return ui.column { gap = 6, ui.text { label, text_size = 12.5, weight = 500, color = ui.theme.muted }, control }
end

return function(selected: () -> { survey.Tree }, set: (tree: survey.Tree, field: string, value: any) -> ()): Node
	-- A field's value in the first selected tree, and a function that sets it in them all.
	local function bind(field: string): (() -> any, (value: any) -> ())
		return function()
			local first: any = selected()[1]
			return first and first[field]
		end, function(value: any)
			for _, tree in selected() do
				set(tree, field, value)
			end
		end
	end
	local species, set_species = bind("species")
	local height, set_height = bind("height")
	local planted, set_planted = bind("planted")
	local protected, set_protected = bind("protected")

	local function fields(): Child
		return {
			ui.text { role = "heading", text_size = 17, weight = 600,
				function() return if #selected() == 1 then `Tree {selected()[1].id}` else `{#selected()} trees` end },
			Field("Species", kit.combobox { id = "species", label = "Species", options = survey.species, value = species, on_change = set_species }),
			Field("Height in metres",
				kit.number { id = "height", label = "Height", min = 0, max = 99, step = 0.1, value = height, on_change = set_height }),
			Field("Planted", kit.number { label = "Planted", min = 1700, max = 2100, value = planted, on_change = set_planted }),
			kit.switch { "Protected", value = protected, on_change = set_protected },
		}
	end

	return ui.scroll { grow = 1, p = 16, gap = 16,
		ui.show(function() return #selected() > 0 end, fields, function()
			return ui.text { "Select a tree to edit it.", color = ui.theme.muted }
		end),
	}
end
