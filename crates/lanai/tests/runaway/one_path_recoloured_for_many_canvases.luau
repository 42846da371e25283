-- expect: Memory
local paths = { { d = "M0 0" .. string.rep("L9 9L0 9", 20000), fill = "currentColor" } }
local canvas = ui.canvas { position = "absolute", paths = paths }
return ui.column { table.create(60, canvas) }
