-- expect: Steps
return ui.canvas { paths = { { d = "M0 0" .. string.rep("L800 600L0 599L799 0", 400000), fill = "red", stroke = "blue", stroke_width = 90 } } }
