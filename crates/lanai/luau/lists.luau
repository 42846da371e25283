--!strict
-- The virtual lists that are mounted, for Rust to call once layout has sized their rows.

local effect = require("./effect")
local graph = require("./graph")
local scope = require("./scope")

local lists = {}
local fitters: { [number]: () -> () } = {}

function lists.add(fit: () -> ())
	local key = graph.next_id()
	fitters[key] = fit
	scope.cleanup(function()
		fitters[key] = nil
	end)
end

function lists.fit()
	for _, fit in fitters do
		fit()
	end
	effect.flush()
end

return lists
