--!strict
-- ui.select: shows the chosen option, and opens a menu of all of them.

local flow = require("../flow")
local looks = require("./looks")
local mount = require("../mount")
local native = require("../native")
local reactive = require("../reactive")
local settings = require("./settings")
local type_ahead = require("./type_ahead")
local theme = require("../theming").tokens

local ui = native.elements

-- A menu with more options than this mounts only those in view.
local MOST_MOUNTED = 100
local MENU_HEIGHT = 260

local function value_of(option: any): any
	return if type(option) == "table" then option.value else option
end

local function identity(place: number): number
	return place
end

local function label_of(option: any): any
	local label: any = if type(option) == "table" then option.label or option.value else option
	return if type(label) == "function" then (label :: any)() else label
end

return function(id: native.Id, given: settings.Given)
	local value, change = settings.bind(id, given, nil :: any)
	local options = settings.get(id, given, "options", {} :: { any })
	local placeholder = settings.get(id, given, "placeholder", "")
	local open = reactive.state(false)
	-- The option that focus is on its way to, and the last that it was on.
	local wanted, focused = reactive.state(nil :: number?), 0

	local chosen = reactive.memo(function(): number?
		for index, option in options() do
			if value_of(option) == value() then
				return index
			end
		end
		return nil
	end)

	local function close()
		open(false)
	end

	local function places(): { number }
		local all = table.create(#options()) :: { number }
		for index in options() do
			all[index] = index
		end
		return all
	end

	local find = type_ahead(function(index: number): string?
		local option = options()[index]
		return if option == nil then nil else tostring(label_of(option))
	end)

	-- While the menu is open, typing moves focus. Otherwise it chooses.
	local function on_key(key: string): boolean
		local index = find(key, if open() then focused else chosen() or 0, #options())
		if open() and key == "Escape" then
			close()
			return true
		elseif open() then
			index = if key == "Home" then 1 elseif key == "End" then #options() else index
			wanted(index)
		elseif index then
			change(value_of(options()[index]))
		end
		return index ~= nil
	end

	local function row(place: () -> number): any
		local index = place()
		return ui.row {
			px = 10,
			py = 6,
			rounded = 4,
			role = "option",
			cursor = "pointer",
			color = function()
				return if index == chosen() then theme.accent() else nil
			end,
			selected = function()
				return index == chosen()
			end,
			autofocus = function()
				return index == (wanted :: () -> number?)()
			end,
			on_focus = function()
				focused = index
				wanted(nil)
			end,
			hovered = { bg = theme.control },
			focused = { bg = theme.control },
			on_click = function()
				close()
				change(value_of(options()[index]))
			end,
			function()
				return label_of(options()[index])
			end,
		}
	end

	local function menu(): any
		local width = native.size(id)
		return ui.overlay {
			side = "bottom",
			my = 4,
			min_w = width,
			border = 1,
			border_color = theme.border,
			role = "listbox",
			on_dismiss = close,
			if #options() <= MOST_MOUNTED
				then ui.scroll { p = 4, max_h = MENU_HEIGHT, flow.each(places, identity, row) }
				else ui.list { p = 4, h = MENU_HEIGHT, items = places, key = identity, row = row, scroll_to = wanted },
		}
	end

	mount.skin(id, {
		px = 10,
		gap = 10,
		align = "center",
		cursor = "pointer",
		style = looks.field,
		expanded = open,
		on_click = function()
			wanted(chosen() or 1)
			open(not open())
		end,
		on_key = on_key,
		on_focus_within = function(is_inside: boolean)
			open(is_inside and open())
		end,
		ui.text {
			grow = 1,
			max_lines = 1,
			color = function()
				return if chosen() then nil else theme.muted()
			end,
			function()
				return if chosen() then label_of(options()[chosen() :: number]) else placeholder()
			end,
		},
		looks.icon("M2.5 4.5 L6 8 L9.5 4.5", theme.muted),
		flow.show(open, menu),
	})
end
