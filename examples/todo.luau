--!strict
-- TodoMVC: add, tick, edit by double click, remove and filter.

type Todo = { id: number, title: State<string>, done: State<boolean> }

local function make(id: number, title: string, done: boolean): Todo
	return { id = id, title = ui.state(title), done = ui.state(done) }
end

local function where(todos: { Todo }, keep: (Todo) -> boolean): { Todo }
	local kept = {}
	for _, todo in todos do
		if keep(todo) then
			table.insert(kept, todo)
		end
	end
	return kept
end

local function is_active(todo: Todo): boolean
	return not todo.done()
end

local function Row(todo: Todo, remove: () -> ())
	local editing, draft = ui.state(false), ui.state("")
	local function commit()
		if editing() then
			editing(false)
			todo.title(string.match(draft(), "^%s*(.-)%s*$") or "")
			if todo.title() == "" then
				remove()
			end
		end
	end
	local function editor()
		draft(todo.title())
		return ui.input { label = "Title", value = draft, grow = 1, autofocus = true, on_submit = commit, on_blur = commit,
			on_key = function(key: string) editing(key ~= "Escape") end,
		}
	end
	local function title()
		return ui.text { todo.title, grow = 1, strike = todo.done, on_double_click = function() editing(true) end,
			color = function() return if todo.done() then ui.theme().muted else nil end,
		}
	end
	return ui.row { min_h = 44, px = 12, gap = 12, align = "center", rounded = 8, hovered = { bg = ui.theme.control },
		ui.checkbox { id = `done {todo.id}`, label = todo.title, value = todo.done },
		ui.show(editing, editor, title),
		ui.button { "×", id = `remove {todo.id}`, label = "Remove", px = 8, py = 2, border = 0, bg = "transparent", on_click = remove },
	}
end

return function()
	local todos = ui.state({ make(1, "Learn Lanai", true), make(2, "Write a plugin", false) }, "todos")
	local last_id, draft, filter = ui.state(2, "last_id"), ui.state("", "draft"), ui.state("All", "filter")
	local left = ui.memo(function() return #where(todos(), is_active) end)
	local shown = ui.memo(function()
		return where(todos(), function(todo) return filter() == "All" or todo.done() == (filter() == "Completed") end)
	end)

	local function add(text: string)
		local title = string.match(text, "^%s*(.-)%s*$")
		if title and title ~= "" then
			last_id(last_id() + 1)
			table.insert(todos(), make(last_id(), title, false))
			todos(todos())
		end
		draft("")
	end
	local function Filter(name: string)
		return ui.button { name, px = 10, py = 4, primary = function() return filter() == name end, on_click = function() filter(name) end }
	end

	return ui.column { align = "center", p = 32, gap = 20, bg = ui.theme.control,
		ui.text { "todos", text_size = 48, color = ui.theme.accent, role = "heading" },
		ui.column { w = 540, max_w = "100%", p = 12, gap = 8, rounded = 14, bg = ui.theme.surface, shadow = { y = 6, blur = 24, color = "#0002" },
			ui.row { pl = 12, gap = 12, align = "center",
				ui.checkbox { id = "all", label = "Mark all", value = function() return #todos() > 0 and left() == 0 end,
					on_change = function(done: boolean)
						for _, todo in todos() do
							todo.done(done)
						end
					end,
				},
				ui.input { id = "new", placeholder = "What needs to be done?", value = draft, grow = 1, py = 10, autofocus = true, on_submit = add },
			},
			ui.scroll {
				ui.each(shown, "id", function(todo: () -> Todo)
					local id = todo().id
					return Row(todo(), function() todos(where(todos(), function(other) return other.id ~= id end)) end)
				end),
			},
			ui.row { px = 12, gap = 6, align = "center", text_size = 12,
				ui.text { function() return `{left()} item{if left() == 1 then "" else "s"} left` end, grow = 1, color = ui.theme.muted },
				Filter("All"), Filter("Active"), Filter("Completed"),
				ui.button { "Clear completed", ml = 12, px = 10, py = 4, disabled = function() return left() == #todos() end,
					on_click = function() todos(where(todos(), is_active)) end,
				},
			},
		},
	}
end
