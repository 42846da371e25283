-- expect: Steps
local canvas = ui.canvas { position = "absolute", paths = { { d = "M0 0" .. string.rep("C900 0 -100 600 800 600L0 0", 5000), stroke = "red" } } }
return ui.row { table.create(100000, canvas) }
