--!strict
-- The order of an English index: case and accents count for nothing, and "page 2" comes before "page 10".

local ALIKE = {
	a = "àáâãäåāăąÀÁÂÃÄÅĀĂĄ", c = "çćĉċčÇĆĈĊČ", d = "ďđðĎĐÐ", e = "èéêëēĕėęěÈÉÊËĒĔĖĘĚ", g = "ĝğġģĜĞĠĢ", h = "ĥħĤĦ",
	i = "ìíîïĩīĭįıÌÍÎÏĨĪĬĮİ", j = "ĵĴ", k = "ķĶ", l = "ĺļľłĹĻĽŁ", n = "ñńņňÑŃŅŇ", o = "òóôõöøōŏőÒÓÔÕÖØŌŎŐ", r = "ŕŗřŔŖŘ",
	s = "śŝşšșŚŜŞŠȘ", t = "ţťŧțŢŤŦȚ", u = "ùúûüũūŭůűųÙÚÛÜŨŪŬŮŰŲ", w = "ŵŴ", y = "ýÿŷÝŸŶ", z = "źżžŹŻŽ",
	ae = "æÆ", oe = "œŒ", ss = "ß", th = "þÞ", ["'"] = "‘’", ['"'] = "“”", ["-"] = "–—",
}
local WIDE = "[\194-\244][\128-\191]*"

local plain: { [string]: string } = {}
for letters: string, forms in ALIKE :: { [string]: string } do
	for form in string.gmatch(forms, WIDE) do
		plain[form :: string] = letters
	end
end
-- Accents that are characters of their own.
for code = 0x300, 0x36f do
	plain[utf8.char(code)] = ""
end

-- A longer number is greater, and one of the same length compares as text.
local function by_length(digits: string): string
	return string.format("%03d", #digits) .. digits
end

-- A string that sorts by its bytes as `text` should.
return function(text: string): string
	local key = string.lower(text)
	if string.find(key, "[%d\128-\255]") then
		key = string.gsub(string.gsub(key, WIDE, plain), "0*(%d+)", by_length)
	end
	return key
end
