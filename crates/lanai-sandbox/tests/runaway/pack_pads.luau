-- expect: memory limit
return #string.pack("c1000000000", "")
