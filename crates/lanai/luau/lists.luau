--!strict
-- The virtual lists that are mounted, for Rust to call by their ids.

local effect = require("./effect")
local scope = require("./scope")

export type List = { fit: () -> (), scrolled: (to_focus: boolean) -> (), jump: (index: number) -> () }

local lists = {}
local mounted: { [number]: List } = {}

function lists.add(id: number, list: List)
	mounted[id] = list
	scope.cleanup(function()
		if mounted[id] == list then
			mounted[id] = nil
		end
	end)
end

-- After layout. The rows change with `apply`.
function lists.fit(id: number)
	if mounted[id] then
		mounted[id].fit()
	end
end

lists.apply = effect.flush

function lists.scrolled(id: number, to_focus: boolean)
	if mounted[id] then
		mounted[id].scrolled(to_focus)
		effect.flush()
	end
end

function lists.jump(id: number, index: number)
	if mounted[id] then
		mounted[id].jump(index)
		effect.flush()
	end
end

return lists
