-- expect: time limit
return string.gsub(string.rep("x", 1e6), "(y*)", string.rep("%1", 1e6))
