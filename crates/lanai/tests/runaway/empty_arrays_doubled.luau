-- expect: Steps
local children = {}
for _ = 1, 60 do
	children = { children, children }
end
return ui.row { children }
