-- expect: time limit
local prefix = string.rep("x", 8e6)
local pair, items = { prefix .. "a", prefix .. "b" }, {}
for i = 1, 50000 do
	items[i] = pair[i % 2 + 1]
end
table.sort(items)
