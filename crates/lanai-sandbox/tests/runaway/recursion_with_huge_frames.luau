-- expect: memory limit
local function down(...)
	return 1 + down(...)
end
return down(unpack(table.create(100000, 0)))
