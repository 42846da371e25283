-- expect: Steps
local function again()
	ui.effect(again)
	ui.effect(again)
end
while true do
	pcall(again)
end
