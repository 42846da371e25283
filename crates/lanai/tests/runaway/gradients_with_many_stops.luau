-- expect: error at most 256 entries
local stops, kept = table.create(100000, "red"), {}
while true do
	table.insert(kept, ui.row { bg = { angle = #kept, stops = stops } })
end
