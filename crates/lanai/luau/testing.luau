--!strict
-- Gives each test a scope, so that the effects and tasks which it starts end with it.

local effect = require("./effect")
local scope = require("./scope")

local testing = {}
local current = scope.current
local outermost = current.owner

function testing.begin()
	current.owner = scope.new(outermost)
end

function testing.finish()
	local owner = current.owner
	current.owner = outermost
	effect.with("batching", true, effect.without_waiting, scope.dispose, owner)
end

return testing
