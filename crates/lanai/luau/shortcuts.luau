--!strict
-- ui.shortcut: functions for keys, wherever focus is.

local environment = require("./environment")
local graph = require("./graph")
local runtime = require("./runtime")
local scope = require("./scope")
local tasks = require("./tasks")

-- From src/extensions/shortcuts.rs.
local native = (select(3, ...)) :: { key_name: (unknown) -> string, is_reachable: (stage: number, id: string) -> boolean }

type Shortcut = { run: any, owner: scope.Scope, context: scope.Context, stage: number | false, node: string? }

local shortcuts = {}
shortcuts.key_name = native.key_name

-- By key, and then by age.
local by_key: { [string]: { [number]: Shortcut } } = {}

function shortcuts.shortcut(key: string, run: () -> (), node: string?)
	local name, id, current = native.key_name(key), graph.next_id(), scope.current
	scope.expect_function(run, "ui.shortcut's second argument")
	if node ~= nil and type(node) ~= "string" then
		runtime.fail(`ui.shortcut's third argument must be a node's id, not a {typeof(node)}`)
	end
	local rivals = by_key[name] or {}
	by_key[name] = rivals
	rivals[id] = { run = run, owner = current.owner, context = current.context, stage = environment.stage(), node = node }
	scope.cleanup(function()
		rivals[id] = nil
	end)
end

local function applies(shortcut: Shortcut, stage: number): boolean
	return (shortcut.stage or stage) == stage and (not shortcut.node or native.is_reachable(stage, shortcut.node))
end

-- Calls the newest function that applies to a key, and says whether there was any.
function shortcuts.run(stage: number, name: string): boolean
	local rivals, newest = by_key[name], 0
	for id, shortcut in rivals or {} do
		if id > newest and applies(shortcut, stage) then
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
