-- expect: Steps
local items = {}
for i = 1, 500000 do
	items[i] = i
end
return ui.list { h = 1e9, items = items, key = math.abs, row = function() return ui.input {} end }
