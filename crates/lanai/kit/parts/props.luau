--!strict
-- How a widget checks and reads its props.

local props = {}

-- Each field's types, such as "string|function". A "?" at the end makes it optional.
export type Shape = { [string]: string }

local COMMON: Shape = { id = "string?", label = "string|function?", style = "table|function|boolean?" }

local function fault(given: any, shape: Shape): string?
	if type(given) ~= "table" then
		return `takes a table as its props, not a {typeof(given)}`
	end
	for name in given do
		if type(name) == "number" and not shape.children then
			return "takes no children"
		elseif type(name) ~= "number" and not shape[name] then
			local names = {}
			for known in shape do
				table.insert(names, known)
			end
			table.sort(names)
			return `has no prop '{name}'. It takes {table.concat(names, ", ")}`
		end
	end
	for name, types in shape do
		local kind = type(given[name])
		if kind == "nil" and string.sub(types, -1) ~= "?" then
			return `needs '{name}'`
		elseif kind ~= "nil" and types ~= "any" and types ~= "any?" and not string.find(types, kind, 1, true) then
			return `needs a {(string.gsub(string.gsub(types, "%?", ""), "|", " or a "))} as '{name}', not a {kind}`
		end
	end
	return nil
end

-- Raises an error at the line that called the widget. `children = "?"` in a shape allows array entries.
function props.check(widget: string, given: any, shape: Shape)
	local whole = table.clone(COMMON)
	for name, types in shape do
		whole[name] = types
	end
	local problem = fault(given, whole) or (if given.children then "takes its children as array entries" else nil)
	if problem then
		error(`kit.{widget} {problem}`, 3)
	end
end

-- The same for a table inside a prop, such as "a menu's item".
function props.check_entry(what: string, given: any, shape: Shape)
	local problem = fault(given, shape)
	if problem then
		error(`{what} {problem}`, 3)
	end
end

-- The present value of a prop, fixed or live.
function props.read(source: any): any
	return if type(source) == "function" then (source :: any)() else source
end

function props.get<T>(source: any, default: T): () -> T
	return function(): T
		local value = props.read(source)
		return if value == nil then default else value
	end
end

-- A getter, and a function that takes the user's change. A state is written, any other getter is not, and a fixed
-- value is where the widget starts.
function props.bind<T>(given: any, default: T, on_change: ((any) -> ...any)?): (() -> T, (T) -> ())
	local source: any = if type(given) == "function" then given else ui.state(given)
	local get = props.get(source, default)
	local function change(value: T)
		if value ~= get() then
			if ui.is_state(source) then
				source(value)
			end
			if on_change then
				on_change(value)
			end
		end
	end
	return get, change
end

-- The array entries, which may have holes.
function props.children(given: any): Child
	local children = {}
	for index = 1, table.maxn(given) do
		children[index] = given[index] or false
	end
	return children :: any
end

local count = 0

-- An id that nothing else has.
function props.id(): string
	count += 1
	return `kit:{count}`
end

-- Builds a widget each time that it is mounted, so that its state and tasks last as long as its nodes.
function props.mounted(build: (any) -> Child, given: any): Node
	return ui.show(true, function()
		return build(given)
	end)
end

return props
