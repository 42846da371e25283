-- expect: ok
local headers = {}
for i = 1, 3000 do
	headers[i] = ui.row { sticky = true, top = 1e6 - i, z = -i, h = 1, bg = "#0001" }
end
return ui.scroll { headers }
