-- expect: memory limit
local text = "x"
while true do
	pcall(function()
		text ..= text
	end)
end
