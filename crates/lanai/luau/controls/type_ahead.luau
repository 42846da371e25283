--!strict
-- Finds an option from the first letters of its label, as they are typed.

-- After so many seconds, a letter starts a new search.
local PAUSE = 1

-- Gives a function that takes a key, the index to search from and the number of options, and gives any match.
return function(label_at: (index: number) -> string?): (key: string, from: number, count: number) -> number?
	local typed, typed_at = "", -math.huge
	return function(key: string, from: number, count: number): number?
		local is_continued = os.clock() - typed_at < PAUSE
		local letter = if key == "Space" and is_continued then " " else string.gsub(key, "^Shift%+", "")
		if utf8.len(letter) ~= 1 then
			return nil
		end
		letter = string.lower(letter)
		-- One letter, again and again, goes through the options that start with it.
		typed, typed_at = if is_continued and typed ~= letter then typed .. letter else letter, os.clock()
		local first = if typed == letter then from else math.max(from - 1, 0)
		for step = 0, count - 1 do
			local index = (first + step) % count + 1
			if string.lower(string.sub(label_at(index) or "", 1, #typed)) == typed then
				return index
			end
		end
		return nil
	end
end
