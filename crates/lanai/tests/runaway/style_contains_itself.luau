-- expect: limit error
local style = {}
style[1], style[2] = style, style
return ui.row { style = style }
