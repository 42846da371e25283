--!strict
-- A modal panel under a title. It holds focus while it is open, and then gives it back.

local looks = require("./parts/looks")
local props = require("./parts/props")

export type Props = {
	open: Live<boolean>,
	label: Live<string>,
	on_dismiss: (() -> ...any)?,
	id: string?,
	style: Styles?,
	[number]: Child,
}

local function build(given: Props): Child
	local open, change = props.bind(given.open, false)
	local function dismiss()
		change(false)
		if given.on_dismiss then
			given.on_dismiss()
		end
	end

	return ui.show(open, function()
		return ui.overlay { id = given.id, label = given.label, modal = true, on_dismiss = dismiss,
			w = 420, max_w = "92%", max_h = "90%", p = 16, gap = 4,
			transition = { duration = 0.15, easing = "ease-out" }, enter = { opacity = 0, scale = 0.96 },
			style = { looks.panel, given.style or false } :: { any },
			ui.text { given.label, role = "heading", level = 2, px = 4, pt = 4, text_size = 17, weight = 600 },
			-- The padding leaves room for a focus ring.
			ui.scroll { p = 4, gap = 16, props.children(given) },
		}
	end)
end

return function(given: Props): Node
	local shape = { open = "boolean|function", label = "string|function", on_dismiss = "function?", children = "?" }
	props.check("dialog", given, shape)
	return props.mounted(build, given)
end
