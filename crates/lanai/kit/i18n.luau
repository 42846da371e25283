--!strict
-- Translations from Fluent files: `require("@lanai/i18n")`.

--- The variables of a message. A function is live.
export type Arguments = { [string]: any }

export type Translations = {
	--- The reader's locale, such as "pt-BR". It starts as the first of those that were loaded.
	locale: State<string>,
	--- Which way the language that is shown is written, for the `direction` prop.
	direction: () -> "ltr" | "rtl",
	--- A live text. `id` is a message, or an attribute such as "save.label".
	text: (id: string, arguments: Arguments?) -> () -> string,
}

local open: any = select(3, ...)

local i18n = {}

--- Reads `FOLDER/LOCALE.ftl` for each locale. The first supplies the messages that another lacks.
function i18n.load(folder: string, locales: { string }): Translations
	if type(folder) ~= "string" or type(locales) ~= "table" then
		error('i18n.load takes a folder and its locales, as in i18n.load("locales", { "en", "fr" })', 2)
	end
	local format, direction = open(folder, locales)
	local locale = ui.state(locales[1], `the locale of {folder}`)

	local function current(): string
		local name = locale()
		if type(name) ~= "string" then
			error(`a locale is a string such as "en", not a {typeof(name)}`, 0)
		end
		return name
	end

	local function text(id: string, arguments: Arguments?): () -> string
		if type(id) ~= "string" or (arguments ~= nil and type(arguments) ~= "table") then
			error('a text takes the id of a message and a table, as in text("hello", { name = name })', 2)
		end
		return function()
			local values = {}
			for name, value in arguments or {} :: Arguments do
				values[name] = if type(value) == "function" then (value :: any)() else value
			end
			return format(current(), id, values)
		end
	end

	local function live_direction(): "ltr" | "rtl"
		return direction(current())
	end

	return { locale = locale, direction = live_direction, text = text }
end

return table.freeze(i18n)
