--!strict
-- Finds an option from the first letters of its label, as they are typed.

-- From src/extensions/lowercase.rs.
local native = (select(3, ...)) :: { lowercase: (string) -> string }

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
		letter = native.lowercase(letter)
		typed, typed_at = if is_continued then typed .. letter else letter, os.clock()
		-- One letter, again and again, goes through the options that start with it.
		local wanted = if typed == string.rep(letter, #typed // #letter) then letter else typed
		local first = if wanted == letter then from else math.max(from - 1, 0)
		for step = 0, count - 1 do
			local index = (first + step) % count + 1
			if string.sub(native.lowercase(label_at(index) or ""), 1, #wanted) == wanted then
				return index
			end
		end
		return nil
	end
end
