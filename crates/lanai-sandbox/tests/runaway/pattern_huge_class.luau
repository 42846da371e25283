-- expect: time limit
return string.find(string.rep("a", 1e6), "^[" .. string.rep("b", 1e6) .. "a]*c")
