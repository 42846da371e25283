--!strict
local i18n = require("@lanai/i18n")

local function load()
	return i18n.load("locales", { "en", "en-GB", "pl", "ar" })
end

local function equal(got: unknown, wanted: unknown)
	if got ~= wanted then
		error(`got {got}, not {wanted}`, 2)
	end
end

local function fails(words: string, action: () -> ...any)
	local ok, problem = pcall(action)
	if ok or not string.find(tostring(problem), words, 1, true) then
		error(`expected an error with "{words}", got {problem}`, 2)
	end
end

test("a text follows the locale and its live arguments", function()
	local words, name = load(), ui.state("Ada")
	local screen = mount(ui.text { words.text("hello", { name = name }) })
	equal(screen:texts()[1], "Hello, Ada!")
	name("Ola")
	words.locale("pl")
	equal(screen:texts()[1], "Cześć, Ola!")
end)

test("plurals follow each language's rules", function()
	local words = load()
	local function files(count: number)
		return words.text("files", { count = count })()
	end
	equal(`{files(0)}, {files(1)}, {files(1.5)}`, "No files, One file, 1.5 files")
	words.locale("pl")
	equal(`{files(1)}, {files(22)}, {files(12)}`, "Jeden plik, 22 pliki, 12 plików")
end)

test("terms, attributes and numbers are formatted", function()
	local text = load().text
	equal(text("about")(), "About Lanai")
	equal(text("save.label")(), "Save")
	equal(`{text("weight", { kg = 2 })()} {text("weight", { kg = 2.26 })()}`, "2.0 kg 2.3 kg")
end)

test("a message falls back to the language, and then to the first locale", function()
	local words = load()
	for _, locale in { "en-GB", "en", "pl", "ja", "no such!" } do
		words.locale(locale)
		equal(words.text("colour")(), if locale == "en-GB" then "Colour" else "Color")
	end
	words.locale("pl-PL")
	equal(words.text("files", { count = 1 })(), "Jeden plik")
end)

test("the direction is that of the language shown", function()
	local words = load()
	local screen = mount(ui.row { direction = words.direction, ui.row { id = "first", w = 100 } })
	for _, locale in { "en", "ar-EG", "he" } do
		words.locale(locale)
		equal(assert(screen:find("first")).x, if locale == "ar-EG" then 700 else 0)
	end
end)

test("an argument in right-to-left text is isolated", function()
	local words = load()
	words.locale("ar")
	equal(words.text("hello", { name = "Ada" })(), "مرحبا \u{2068}Ada\u{2069}")
end)

test("mistakes are named", function()
	local text = load().text
	fails("en.ftl has no message 'helo'", text("helo"))
	fails("en.ftl:2: cannot format 'hello': Unknown variable: $name", text("hello"))
	fails("'name' must be a string or a number, not a table", text("hello", { name = {} }))
	fails("fr.ftl: there is no such file", function() i18n.load("locales", { "fr" }) end)
	fails("outside the script's folder", function() i18n.load("..", { "en" }) end)
	fails("'../en' is not a locale", function() i18n.load("locales", { "../en" }) end)
	fails("from 1 to 500 locales", function() i18n.load("locales", {}) end)
end)
