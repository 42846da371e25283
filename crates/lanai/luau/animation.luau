--!strict
-- Tweens and springs. Rust moves them, and the props that are bound straight to them; Luau hears of
-- a frame only if it has read one that was moving.

local effect = require("./effect")
local graph = require("./graph")
local live = require("./live")
local native = require("./native")
local reactive = require("./reactive")
local scope = require("./scope")

local animation = {}

-- The cells of the moving animations that were read since time last passed.
local watched: { graph.Source } = {}

local function getter_of(handle: any, cell: graph.Source): () -> any
	local function getter(): any
		local value, moving = native.sample(handle)
		if not graph.read(cell) and moving then
			cell.value = true
			table.insert(watched, cell)
		end
		return value
	end
	return getter
end
native.mark_getter(getter_of(nil, graph.cell(nil)))

local function animate(kind: string, target: any, options: any): () -> any
	local handle: any
	-- Its value says whether it is in `watched`.
	local cell = graph.cell(false)
	local function aim(value: any)
		if handle then
			native.retarget(handle, value)
			graph.touch(cell)
		else
			handle = native.animation(kind, value, options)
		end
	end
	if type(target) == "function" then
		reactive.effect(function()
			aim((target :: any)())
		end)
	else
		aim(target)
	end
	if not handle then
		-- The owner is gone, so the effect never ran.
		aim(reactive.untrack(target))
	end
	scope.cleanup(function()
		native.stop(handle)
	end)

	local getter = getter_of(handle, cell)
	live.animated(getter, handle)
	return getter
end

function animation.tween(target: any, options: any): () -> any
	return animate("tween", target, options)
end

function animation.spring(target: any, options: any): () -> any
	return animate("spring", target, options)
end

function animation.time_passed()
	for _, cell in watched do
		cell.value = false
		graph.touch(cell)
	end
	table.clear(watched)
	effect.flush()
end

return animation
