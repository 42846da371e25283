-- expect: limit ok
local headers = {}
for i = 1, 50000 do
	headers[i] = ui.row { sticky = true, top = 1e6 - i, z = -i, h = 1, bg = "#0001" }
end
return ui.scroll { headers }
