-- expect: time limit
return #string.split(string.rep("a", 8e6), string.rep("a", 4e6) .. "b")
