--!strict
-- ui.list: mounts only the rows in view. The scroll position is kept as an anchor row and a distance
-- into it, and rows that are not mounted are taken to be of average height, so nothing is stored for them.

local anchor = require("./list_anchor")
local effect = require("../effect")
local graph = require("../graph")
local keyed = require("../keyed")
local lists = require("../lists")
local mount = require("../mount")
local native = require("../native")
local scope = require("../scope")
local settings = require("./settings")
local viewport = require("./list_viewport")

return function(id: native.Id, given: settings.Given)
	for _, name in { "items", "key", "row" } do
		if given[name] == nil then
			native.fail(id, `ui.list needs '{name}'`)
		end
	end
	local follow, scroll_to = settings.get(id, given, "follow", false), settings.get(id, given, "scroll_to", nil :: number?)
	local context = scope.current.context
	local rows = keyed.new(id, given.key, function(item: any, index: any)
		return native.elements.column { (given.row(item, index)) }
	end)
	local header = given.header and mount.child(native.elements.column { sticky = true, given.header }, id)
	local view = viewport.new(id, rows, header or nil)
	local items: { any }, first: any = {}, nil
	local window = graph.cell(nil)

	local function take_items()
		local fresh = keyed.read_items(rows, given.items)
		local kept, held, inset, kept_index = viewport.focused_row(view), nil :: number?, 0, nil :: number?
		effect.with("observer", false, function()
			if viewport.needs_anchor(view) then
				local change = { old = items, old_count = view.count, old_first = first, items = fresh }
				held, inset = anchor.choose(rows, change, view.seen, view.top)
			end
			kept_index = kept and anchor.locate(rows, fresh, { kept.key }, keyed.index_of(kept))[kept.key]
		end)
		items, first = fresh, fresh[1]
		viewport.items_changed(view, #items, held, inset, kept_index)
		graph.touch(window)
	end
	local function jump(index: number)
		viewport.jump(view, math.floor(index), 0)
		graph.touch(window)
	end

	effect.queued(function()
		viewport.set_follow(view, follow())
		graph.touch(window)
	end, context)
	effect.queued(take_items, context)
	effect.queued(function()
		local index = scroll_to()
		if index then
			jump(index)
		end
	end, context)
	effect.queued(function()
		graph.read(window)
		keyed.update(rows, items, viewport.indices(view))
	end, context)

	lists.add(id, {
		fit = function()
			if viewport.fit(view) then
				graph.touch(window)
			end
		end,
		scrolled = function(to_focus: boolean)
			viewport.scrolled(view, to_focus)
			graph.touch(window)
		end,
		jump = jump,
	})
	mount.skin(id, {
		-- Short of room, it gives way before its neighbours do.
		shrink = 1e10,
	})
end
