-- expect: ok
local function pass(id, to)
	return ui.button { id = id, autofocus = true, on_focus = function() ui.focus(to) end }
end
return ui.row { pass("a", "b"), pass("b", "a") }
