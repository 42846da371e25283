-- expect: ok
local meta, kept = { __mode = string.rep("x", 16e6) }, {}
for i = 1, 100000 do
	kept[i] = setmetatable({}, meta)
end
for _ = 1, 10 do
	buffer.create(16e6)
end
return #kept
