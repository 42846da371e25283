--!strict
-- The theme: a context whose default is the host's, and whose value may be live or partial.

local effect = require("./effect")
local graph = require("./graph")
local mount = require("./mount")
local native = require("./native")
local reactive = require("./reactive")
local scope = require("./scope")

local theming = {}
local current = scope.current

local KEY = {}
-- Where Rust looks in a context for the palette.
local PALETTE = 1
local host = graph.cell(native.host_theme())

native.set_palette(nil, host.value)

local function read(): any
	local provided: (() -> any)? = current.context[KEY]
	return if provided then provided() else graph.read(host)
end

function theming.host_changed()
	reactive.assign(host, native.host_theme())
	native.set_palette(nil, host.value)
	effect.flush()
end

-- Live props for each token. They read the context of whichever node they are given to. Rust knows them, and where
-- it can, reads that context's palette in their place.
local tokens: { [string]: () -> any } = {}
local function token(name: string): () -> any
	return function()
		return read()[name]
	end
end
for name in host.value do
	tokens[name] = token(name)
end
-- A theme may have none.
tokens.font = token("font")
theming.tokens = tokens
native.register_tokens(tokens)

-- Gives a function that keeps a palette in step with its theme until the current scope ends.
local function follower(palette: any, theme: () -> any): () -> ()
	local count, following = 0, scope.new(nil)
	local function leave()
		count -= 1
		if count == 0 then
			scope.dispose(following)
			following = scope.new(nil)
		end
	end
	local function update()
		-- The provider's own effect reports an error.
		local ok, value = pcall(theme)
		if ok then
			native.set_palette(palette, value)
		end
	end
	return function()
		count += 1
		if count == 1 then
			scope.attempt(following, current.context, effect.queued, update, current.context)
		end
		scope.cleanup(leave)
	end
end

local function provide(_: any, value: any, build: () -> any): any
	scope.expect_function(build, "provide's second argument")
	local merged = reactive.memo(function()
		local changes = if type(value) == "function" then (value :: any)() else value
		native.check_theme(changes)
		local changed = table.clone(read())
		for name, given in changes do
			changed[name] = given
		end
		return table.freeze(changed)
	end)
	local palette = native.palette(reactive.untrack(merged))
	return reactive.provide(KEY, merged, function()
		current.context[PALETTE], current.context.follow_theme = palette, follower(palette, merged)
		local child = build()
		return native.region(function(id: native.Id)
			effect.queued(function()
				native.adopt_theme(id, merged())
			end, current.context)
			effect.queued(function()
				mount.child(child, id)
			end, current.context)
		end, { color = tokens.text, font = tokens.font })
	end)
end

local theme = table.clone(tokens) :: any
theme.provide = provide
local function refuse(_: any, name: any)
	native.check_theme({ [name] = true })
end
theming.theme = table.freeze(setmetatable(theme, table.freeze({ __call = read, __index = refuse })) :: any)

return theming
