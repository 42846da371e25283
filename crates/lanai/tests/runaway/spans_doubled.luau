-- expect: Memory
local span = ui.span { "a", weight = 700 }
for _ = 1, 18 do
	span = ui.span { span, span, italic = true }
end
return ui.column { table.create(1, ui.text { span }) }
