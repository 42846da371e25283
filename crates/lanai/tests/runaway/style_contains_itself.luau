-- expect: error nest
local style = {}
style[1], style[2] = style, style
return ui.row { style = style }
