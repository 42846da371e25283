-- expect: Steps
local function measure()
	for _ = 1, 20000 do
		ui.bounds("missing")
	end
end
return ui.column { on_resize = measure, table.create(20000, ui.row {}) }
