-- expect: time limit
local function down(n)
	while true do
		pcall(n > 0 and down or type, n - 1)
	end
end
down(5000)
