--!strict
-- ui.viewport, ui.modifiers and ui.device: getters for what Rust knows of the screen that the caller is on.

local effect = require("./effect")
local graph = require("./graph")
local reactive = require("./reactive")
local runtime = require("./runtime")
local scope = require("./scope")

-- A stage's id, or false for the newest.
type Stage = number | false
-- From src/extensions/environment.rs.
type Native = {
	viewport: (Stage) -> (number, number, number, number, number, number, number),
	modifiers: (Stage) -> (boolean, boolean, boolean, boolean),
	device: (Stage) -> string,
}
local native = (select(3, ...)) :: Native

local environment = {}

-- The interface that the running code belongs to. Only a test can have several.
function environment.stage(): Stage
	local owner: any = scope.current.owner
	while owner and not owner.stage do
		owner = owner.parent
	end
	return if owner then owner.stage else false
end

-- Each gives the old value again if nothing in it has changed.
local readers: { [string]: (Stage, any) -> any } = {}

function readers.viewport(stage: Stage, old: any): any
	local w, h, scale, top, right, bottom, left = native.viewport(stage)
	local safe = old and old.safe
	if not (safe and safe.top == top and safe.right == right and safe.bottom == bottom and safe.left == left) then
		safe = table.freeze({ top = top, right = right, bottom = bottom, left = left })
	end
	if old and old.w == w and old.h == h and old.scale == scale and old.safe == safe then
		return old
	end
	return table.freeze({ w = w, h = h, scale = scale, safe = safe })
end

function readers.modifiers(stage: Stage, old: any): any
	local ctrl, alt, shift, meta = native.modifiers(stage)
	if old and old.ctrl == ctrl and old.alt == alt and old.shift == shift and old.meta == meta then
		return old
	end
	return table.freeze({ ctrl = ctrl, alt = alt, shift = shift, meta = meta })
end

readers.device = native.device :: any

local cells: { [string]: { [Stage]: graph.Source } } = { viewport = {}, modifiers = {}, device = {} }

local function getter_of(name: string): any
	local known, read = cells[name], readers[name]
	local function getter(...: any): any
		if select("#", ...) > 0 then
			runtime.fail(`ui.{name} cannot be written`)
		end
		local stage = environment.stage()
		local cell = known[stage] or graph.cell(read(stage, nil))
		known[stage] = cell
		return graph.read(cell)
	end
	return getter
end

environment.viewport = getter_of("viewport")
environment.modifiers = getter_of("modifiers")
environment.device = getter_of("device")

function environment.refresh()
	for name, known in cells do
		for stage, cell in known do
			reactive.assign(cell, readers[name](stage, cell.value))
		end
	end
	effect.flush()
end

return environment
