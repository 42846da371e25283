-- expect: limit ok
return #os.date(string.rep("%c", 8e6))
