--!strict
-- The kit's widgets. Each is loaded when it is first read.

export type Kit = {
	read combobox: typeof(require("@self/combobox")),
	read context_menu: typeof(require("@self/context_menu")),
	read dialog: typeof(require("@self/dialog")),
	read markdown: typeof(require("@self/markdown")),
	read menu: typeof(require("@self/menu")),
	read number: typeof(require("@self/number")),
	read radio_group: typeof(require("@self/radio_group")),
	read screens: typeof(require("@self/screens")),
	read split: typeof(require("@self/split")),
	read switch: typeof(require("@self/switch")),
	read table: typeof(require("@self/table")),
	read tabs: typeof(require("@self/tabs")),
	read themes: typeof(require("@self/themes")),
	read toast: typeof(require("@self/toast")),
	read tooltip: typeof(require("@self/tooltip")),
	read tree: typeof(require("@self/tree")),
}

local NAMES = "combobox, context_menu, dialog, markdown, menu, number, radio_group, screens, split, switch, "
	.. "table, tabs, themes, toast, tooltip, tree"

local function load(kit: any, name: string): any
	if not table.find(string.split(NAMES, ", "), name) then
		error(`the kit has no '{name}'. It has {NAMES}`, 2)
	end
	kit[name] = (require :: any)(`@self/{name}`)
	return kit[name]
end

return (setmetatable({}, { __index = load }) :: any) :: Kit
