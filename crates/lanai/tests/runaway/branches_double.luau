-- expect: Steps
local function again()
	return { ui.show(true, again), ui.show(true, again) }
end
return ui.row { again() }
