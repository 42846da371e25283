--!strict
-- One choice among options that are all in view, as in tabs and radio groups. The group is one Tab stop, and the
-- arrow keys move and choose within it.

local keys = require("./keys")
local props = require("./props")

export type Choice = { value: any, label: any, content: (() -> Child)? }

export type Group = {
	id: string,
	options: () -> { Choice },
	is_chosen: (index: number) -> boolean,
	-- The props that make a node the option at an index.
	option: (index: () -> number) -> any,
	-- Moves by so many options, and says whether the key is used.
	step: (by: number) -> boolean,
	go_to: (index: number) -> boolean,
}

local choices = {}

-- `fallback` is the index that counts as chosen while no option has the value.
function choices.new(given: any, shape: props.Shape, fallback: number?): Group
	local value, change = props.bind(given.value, nil :: any, given.on_change)
	local prefix, focused = props.id(), 1
	local options = ui.memo(function(): { Choice }
		local all: { Choice } = {}
		for index, option in props.read(given.options) or {} do
			local choice: any = if type(option) == "table" then option else { value = option }
			props.check_entry("an option", choice, shape)
			all[index] = { value = choice.value, label = choice.label or tostring(choice.value), content = choice.content }
		end
		return all
	end)
	local chosen = ui.memo(function(): number?
		for index, option in options() do
			if option.value == value() then
				return index
			end
		end
		return fallback
	end)

	local function go_to(index: number): boolean
		if options()[index] then
			ui.focus(`{prefix}:{index}`)
			change(options()[index].value)
		end
		return true
	end

	return {
		id = given.id or prefix,
		options = options,
		go_to = go_to,
		is_chosen = function(index: number): boolean
			return chosen() == index
		end,
		step = function(by: number): boolean
			-- A pad moves by position, and chooses with its button.
			return not keys.is_pad() and go_to((focused + by - 1) % #options() + 1)
		end,
		option = function(index: () -> number): any
			return {
				id = function() return `{prefix}:{index()}` end,
				cursor = "pointer",
				focusable = function() return index() == (chosen() or 1) or keys.is_pad() end,
				on_focus = function() focused = index() end,
				on_click = function() go_to(index()) end,
			}
		end,
	}
end

return choices
