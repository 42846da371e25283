-- expect: Steps
local stops, kept = table.create(100000, "red"), {}
while true do
	table.insert(kept, ui.row { bg = { angle = #kept, stops = stops } })
end
