-- expect: ok
local sparse = string.rep("|a", 512) .. "\n" .. string.rep("|-", 512) .. "\n" .. string.rep("b\n", 512) .. "\n"
return ui.text { #require("@lanai/markdown").parser()(string.rep(sparse, 500)) }
