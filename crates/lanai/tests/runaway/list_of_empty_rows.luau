-- expect: Steps
local items = table.create(1000000, 0)
local key = 0
return ui.list { items = items, key = function() key += 1 return key end, row = function() return false end }
