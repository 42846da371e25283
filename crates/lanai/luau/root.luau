--!strict
-- Mounts and removes whole interfaces, for Rust.

local effect = require("./effect")
local mount = require("./mount")
local native = require("./native")
local runtime = require("./runtime")
local scope = require("./scope")

local root = {}
local current = scope.current
local mounted: { [native.Id]: mount.Built } = {}

-- `content` is a node, or a function that returns one.
function root.mount(parent: native.Id, content: any)
	local function build(): any
		local node = if type(content) == "function" then (content :: any)() else content
		if typeof(node) ~= "Node" then
			local file, line = debug.info(content :: () -> (), "sl")
			native.fail(parent, `the function at {file}:{line} returned {typeof(node)}, not a node such as ui.column \{ ... }`)
		end
		return node
	end
	local built: mount.Built = scope.new(current.owner) :: any
	local failure: runtime.Failure?
	mounted[parent], built.stage = built, parent
	effect.with("batching", true, effect.without_waiting, function()
		-- Only while the root itself is built: that error is the caller's, and later ones are reported.
		built.catch = function(caught: runtime.Failure)
			failure = failure or caught
		end
		mount.build(built, parent, nil, build)
		built.catch = nil
	end)
	if failure then
		runtime.raise(failure)
	end
end

function root.unmount(parent: native.Id)
	local built = mounted[parent]
	mounted[parent] = nil
	if built then
		effect.with("batching", true, effect.without_waiting, mount.remove, built)
	end
end

return root
