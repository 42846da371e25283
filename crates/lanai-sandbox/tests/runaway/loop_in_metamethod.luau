-- expect: time limit
local function spin()
	while true do end
end
pcall(table.sort, { setmetatable({}, { __lt = spin }), setmetatable({}, { __lt = spin }) })
return "survived"
