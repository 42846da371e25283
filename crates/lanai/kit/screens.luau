--!strict
-- A stack of screens, of which the top one shows. Those below keep their state, and get their focus back.

local props = require("./parts/props")

export type Navigator = { push: (name: string) -> (), back: () -> () }
export type Props = {
	screens: { [string]: (go: Navigator) -> Child },
	value: Live<{ string }>,
	on_change: ((stack: { string }) -> ...any)?,
	id: string?,
	label: Live<string>?,
	style: Styles?,
	[number]: never,
}

type Entry = { key: string, name: string }

local AWAY = { opacity = 0, scale = 0.98 }

local function build(given: Props): Child
	local prefix = props.id()
	local stack, change = props.bind(given.value, {} :: { string }, given.on_change)

	local function check(name: string)
		if not given.screens[name] then
			error(`kit.screens has no screen '{name}'`, 3)
		end
	end
	local go: Navigator = {
		push = function(name: string)
			check(name)
			local names = table.clone(stack())
			table.insert(names, name)
			change(names)
		end,
		back = function()
			if #stack() > 1 then
				change(table.move(stack(), 1, #stack() - 1, 1, {}))
			end
		end,
	}

	local entries = ui.memo(function(): { Entry }
		local all = {}
		for depth, name in stack() do
			check(name)
			all[depth] = { key = `{prefix}:{depth}:{name}`, name = name }
		end
		return all
	end)
	local top = ui.memo(function(): string?
		local entry: Entry? = entries()[#entries()]
		return entry and entry.key
	end)
	local first, has_changed = top(), false
	ui.effect(function()
		has_changed = top() ~= first or has_changed
		if has_changed then
			ui.focus(top())
		end
	end)

	local function screen(entry: () -> Entry): Child
		local key = entry().key
		return ui.column { id = key, focus_scope = true, col_start = 1, row_start = 1, min_w = 0, min_h = 0,
			hidden = function() return top() ~= key end,
			opacity = function() return if top() == key then 1 else 0 end,
			transition = { duration = 0.18, easing = "ease-out" },
			enter = if has_changed or top() ~= first then AWAY :: any else nil,
			exit = AWAY :: any,
			given.screens[entry().name](go),
		}
	end

	return ui.grid { id = given.id, label = given.label, grow = 1, min_h = 0, columns = { "1fr" }, rows = { "1fr" }, style = given.style,
		on_key = function(key: string)
			local goes_back = (key == "Escape" or key == "BrowserBack") and #stack() > 1
			if goes_back then
				go.back()
			end
			return goes_back
		end,
		ui.each(entries, "key", screen),
	}
end

return function(given: Props): Node
	props.check("screens", given, { screens = "table", value = "table|function", on_change = "function?" })
	return props.mounted(build, given)
end
