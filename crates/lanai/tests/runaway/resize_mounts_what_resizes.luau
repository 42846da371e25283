-- expect: error is in a loop
local function again()
	local open = ui.state(false)
	return ui.row { on_resize = function() open(true) end, ui.show(open, again) }
end
return again
