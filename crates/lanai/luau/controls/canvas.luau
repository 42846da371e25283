--!strict
-- ui.canvas with `draw`: its paths are a live function of the size of its content box.

local graph = require("../graph")
local mount = require("../mount")
local native = require("../native")
local settings = require("./settings")

return function(id: native.Id, given: settings.Given)
	local size = graph.cell(nil)
	mount.skin(id, {
		on_resize = function()
			size.value = { native.content_size(id) }
			graph.touch(size)
		end,
		paths = function(): any
			local known = graph.read(size)
			return known and given.draw(known[1], known[2])
		end,
	})
end
