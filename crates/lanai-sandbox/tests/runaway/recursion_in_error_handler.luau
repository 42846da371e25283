-- expect: error
local function down()
	return (xpcall(down, down))
end
error(down())
