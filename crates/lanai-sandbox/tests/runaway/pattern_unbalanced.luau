-- expect: time limit
return string.find(string.rep("(", 4e6), "%b()")
