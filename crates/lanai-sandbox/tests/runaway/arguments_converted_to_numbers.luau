-- expect: time limit
return math.max(unpack(table.create(100000, string.rep("0", 4e6))))
