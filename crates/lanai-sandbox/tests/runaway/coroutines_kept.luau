-- expect: memory limit
local kept = {}
while true do
	local thread = coroutine.create(coroutine.yield)
	coroutine.resume(thread)
	table.insert(kept, thread)
end
