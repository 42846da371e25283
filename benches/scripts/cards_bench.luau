--!strict
-- Cards of seven nodes, with varied styles, nested flex, and wrapped text in three alphabets.
-- The peer wraps text only with `wrap = true`, which changes nothing in Lanai.
local N = 3000

local LANGUAGES = {
	string.split(
		"The office traffic was different after five, so we finally took a coffee by the river and watched "
			.. "every ferry leave. Your review of Tuesday's draft covers layout, fonts, colours and difficult "
			.. "words; please verify each figure before we print it.",
		" "
	),
	string.split(
		"Το πρωί περπατήσαμε μέχρι το λιμάνι, όπου οι ψαράδες άπλωναν τα δίχτυα τους στον ήλιο. Αύριο θα "
			.. "στείλουμε την τελική έκθεση με όλες τις διορθώσεις, αφού πρώτα ελέγξουμε προσεκτικά κάθε "
			.. "πίνακα και κάθε εικόνα.",
		" "
	),
	string.split(
		"Утром мы дошли до старого моста, где рыбаки уже раскладывали сети на солнце. Завтра отправим "
			.. "окончательный отчёт со всеми исправлениями, но сначала внимательно проверим каждую таблицу, "
			.. "подпись и рисунок.",
		" "
	),
}
local SURFACES = { "#1b2230", "#202a3c", "#182028", "#251f33", "#1d2b27" }
local ACCENTS = { "#58a6ff", "#3fb950", "#d29922", "#f85149", "#bc8cff", "#39c5cf", "#ff9bce" }

-- The same numbers in every runtime.
local seed = 1
local function pick(count: number): number
	seed = seed * 48271 % 2147483647
	return seed % count + 1
end

local function phrase(words: { string }, length: number): string
	local chosen = table.create(length)
	for i = 1, length do
		chosen[i] = words[pick(#words)]
	end
	return table.concat(chosen, " ")
end

local cards = {}
for i = 1, N do
	local words, accent, avatar = LANGUAGES[i % 3 + 1], ACCENTS[pick(#ACCENTS)], 28 + 4 * pick(4)
	cards[i] = ui.row {
		w = 380 + 20 * pick(8), p = 8 + 2 * pick(4), gap = 6 + 2 * pick(3), rounded = 2 * pick(5),
		bg = SURFACES[pick(#SURFACES)], border = 1, border_color = accent,
		ui.column { w = avatar, h = avatar, shrink = 0, rounded = avatar / 2, bg = accent },
		ui.column {
			grow = 1, gap = 2 + pick(4),
			ui.row {
				justify = "between", gap = 8,
				ui.text { phrase(words, 1 + pick(2)), text_size = 13 + pick(3), weight = 700 },
				ui.text { `{pick(59)} min`, text_size = 11, color = accent, shrink = 0 },
			},
			ui.text { phrase(words, 11 + pick(17)), text_size = 11 + pick(3), color = "#aab4c0", wrap = true },
		},
	}
end
return ui.column { w = 1200, gap = 8, cards }
