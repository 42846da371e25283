--!strict
local Card = require("./card")

type Person = { id: number, name: string, surname: string }

return function()
	local people: State<{ Person }> = ui.state({
		{ id = 1, name = "Grace", surname = "Hopper" },
		{ id = 2, name = "Ada", surname = "Lovelace" },
		{ id = 3, name = "Alan", surname = "Turing" },
	}, "people")
	local last_id, chosen = ui.state(3, "last_id"), ui.state(0, "chosen")
	local prefix, name, surname = ui.state("", "prefix"), ui.state("", "name"), ui.state("", "surname")

	local shown = ui.memo(function()
		local matches: { Person } = {}
		for _, person in people() do
			if string.sub(string.lower(person.surname), 1, #prefix()) == string.lower(prefix()) then
				table.insert(matches, person)
			end
		end
		return matches
	end)
	local function position(list: { Person }): number?
		for index, person in list do
			if person.id == chosen() then
				return index
			end
		end
		return nil
	end
	-- A button that changes the list, given the chosen person's place in it.
	local function Action(title: string, change: (list: { Person }, at: number) -> ...any)
		return ui.button { title, disabled = function() return title ~= "Create" and not position(shown()) end,
			on_click = function()
				change(people(), position(people()) or 0)
				people(people())
			end,
		}
	end
	local function Row(person: () -> Person)
		return ui.text { function() return `{person().surname}, {person().name}` end, px = 10, py = 6, rounded = 4, role = "option",
			style = function() return person().id == chosen() and { bg = ui.theme().accent, color = ui.theme().on_accent } end,
			on_click = function()
				chosen(person().id)
				name(person().name)
				surname(person().surname)
			end,
		}
	end

	return Card("People", 480, {
		ui.grid { columns = { "1fr", "1fr" }, rows = { "auto", "auto", 110 }, gap = 10,
			ui.input { id = "prefix", placeholder = "Filter by surname", value = prefix },
			ui.input { id = "name", placeholder = "Name", value = name },
			ui.scroll { row_span = 2, p = 4, border = 1, border_color = ui.theme.border, rounded = 6, role = "listbox", ui.each(shown, "id", Row) },
			ui.input { id = "surname", placeholder = "Surname", value = surname },
		},
		ui.row { gap = 8,
			Action("Create", function(list)
				last_id(last_id() + 1)
				table.insert(list, { id = last_id(), name = name(), surname = surname() })
			end),
			Action("Update", function(list, at) list[at] = { id = chosen(), name = name(), surname = surname() } end),
			Action("Delete", table.remove),
		},
	})
end
