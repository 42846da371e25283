-- expect: error
local function down()
	return coroutine.wrap(down)()
end
return down()
