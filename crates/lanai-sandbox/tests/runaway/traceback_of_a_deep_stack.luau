-- expect: time limit
local function down(n)
	if n == 0 then
		while true do
			debug.traceback()
		end
	end
	down(n - 1)
end
down(19000)
