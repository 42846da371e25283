--!strict
-- What the keys of several widgets have in common.

local keys = {}

-- After so many seconds, a letter starts a new search.
local PAUSE = 1
local MIRRORED: { [string]: string } = { Left = "Right", Right = "Left" }

-- The key as it would be from left to right, so that ArrowRight always means onwards in the node with this id.
function keys.unmirrored(key: string, id: string): string
	return if ui.direction(id) == "rtl" then (string.gsub(key, "%u%l+$", MIRRORED)) else key
end

-- A pad has no Tab, so its arrows must be able to leave a widget.
function keys.is_pad(): boolean
	return ui.device() == "gamepad"
end

function keys.is_character(key: string): boolean
	return utf8.len(key) == 1
end

-- A function key, or a key with Ctrl, Alt or Meta. Some keyboards type characters with Alt.
function keys.is_shortcut(key: string): boolean
	local has_alt = string.find(key, "Alt%+") ~= nil
	if has_alt and keys.is_character(string.match(key, "^.*%+(.+)$") or "") then
		return false
	end
	return has_alt or (string.find(key, "F%d+$") or string.find(key, "Ctrl%+") or string.find(key, "Meta%+")) ~= nil
end

-- Gives a function that finds the next of `count` labels after `from` that starts with what has been typed.
function keys.type_ahead(label_at: (index: number) -> string?): (key: string, from: number, count: number) -> number?
	local typed, typed_at = "", -math.huge
	return function(key: string, from: number, count: number): number?
		if not keys.is_character(key) then
			return nil
		end
		local letter = ui.lowercase(key)
		typed = if os.clock() - typed_at < PAUSE then typed .. letter else letter
		typed_at = os.clock()
		-- One letter, again and again, goes through the labels that start with it.
		local wanted = if typed == string.rep(letter, #typed // #letter) then letter else typed
		local first = if wanted == letter then from else math.max(from - 1, 0)
		for step = 0, count - 1 do
			local index = (first + step) % count + 1
			if string.sub(ui.lowercase(label_at(index) or ""), 1, #wanted) == wanted then
				return index
			end
		end
		return nil
	end
end

return keys
