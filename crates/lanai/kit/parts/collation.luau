--!strict
-- The order of an English index: case and accents count for nothing, and "page 2" comes before "page 10".

local ALIKE = {
	a = "àáâãäåāăą", c = "çćĉċč", d = "ďđð", e = "èéêëēĕėęě", g = "ĝğġģ", h = "ĥħ",
	i = "ìíîïĩīĭįı", j = "ĵ", k = "ķ", l = "ĺļľł", n = "ñńņň", o = "òóôõöøōŏő", r = "ŕŗř",
	s = "śŝşšș", t = "ţťŧț", u = "ùúûüũūŭůűų", w = "ŵ", y = "ýÿŷ", z = "źżž",
	ae = "æ", oe = "œ", ss = "ß", th = "þ", ["'"] = "‘’", ['"'] = "“”", ["-"] = "–—",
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
		key = string.gsub(string.gsub(ui.lowercase(key), WIDE, plain), "0*(%d+)", by_length)
	end
	return key
end
