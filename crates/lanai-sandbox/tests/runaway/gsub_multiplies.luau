-- expect: memory limit
local text = string.rep("x", 1e5)
return #string.gsub(text, ".", text)
