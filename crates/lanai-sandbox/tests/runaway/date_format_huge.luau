-- expect: memory limit
return #os.date(string.rep("%c", 8e6))
