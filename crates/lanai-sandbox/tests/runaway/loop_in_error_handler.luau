-- expect: time limit
local function spin()
	while true do end
end
xpcall(spin, spin)
return "survived"
