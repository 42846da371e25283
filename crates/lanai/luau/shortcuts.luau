--!strict
-- ui.shortcut: functions for keys, wherever focus is.

local environment = require("./environment")
local graph = require("./graph")
local scope = require("./scope")
local tasks = require("./tasks")

-- From src/extensions/shortcuts.rs.
local native = (select(3, ...)) :: { key_name: (unknown) -> string }

type Shortcut = { run: any, owner: scope.Scope, context: scope.Context, stage: number | false }

local shortcuts = {}
shortcuts.key_name = native.key_name

-- By key, and then by age.
local by_key: { [string]: { [number]: Shortcut } } = {}

function shortcuts.shortcut(key: string, run: () -> ())
	local name, id, current = native.key_name(key), graph.next_id(), scope.current
	scope.expect_function(run, "ui.shortcut's second argument")
	local rivals = by_key[name] or {}
	by_key[name] = rivals
	rivals[id] = { run = run, owner = current.owner, context = current.context, stage = environment.stage() }
	scope.cleanup(function()
		rivals[id] = nil
	end)
end

-- Calls the newest function for a key, and says whether there was any.
function shortcuts.run(stage: number, name: string): boolean
	local rivals, newest = by_key[name], 0
	for id, shortcut in rivals or {} do
		if id > newest and (shortcut.stage or stage) == stage then
			newest = id
		end
	end
	if newest > 0 then
		local shortcut = rivals[newest]
		tasks.call(shortcut.run, shortcut.owner, shortcut.context)
	end
	return newest > 0
end

return shortcuts
