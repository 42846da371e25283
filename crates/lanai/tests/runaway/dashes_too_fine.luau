-- expect: Paint
local stroke = { kind = "conic", stops = { "red", "blue" } }
return ui.canvas { paths = { { d = "M0 0L700 500", stroke = stroke, stroke_dasharray = { 1e-9 }, stroke_dashoffset = 1e30 } } }
