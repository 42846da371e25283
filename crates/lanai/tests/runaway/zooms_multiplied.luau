-- expect: ok
local node = ui.overlay { border = 1, "deep" }
for i = 1, 100 do
	node = ui.column { zoom = if i % 9 == 0 then 1e-30 else 1e30, p = 1, sticky = true, ui.text { "W" }, node }
end
return ui.scroll { node }
