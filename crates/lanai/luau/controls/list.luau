--!strict
-- ui.list: mounts only the rows in view. The scroll position is kept as an anchor row and a distance
-- into it, and rows that are not mounted are taken to be of average height, so nothing is stored for them.

local effect = require("../effect")
local graph = require("../graph")
local keyed = require("../keyed")
local lists = require("../lists")
local mount = require("../mount")
local native = require("../native")
local scope = require("../scope")
local settings = require("./settings")
local viewport = require("./list_viewport")

-- Where the item with this key is now, searching outwards from where it was.
local function locate(rows: keyed.Rows, items: { any }, key: any, was: number): number?
	local count = #items
	was = math.min(was, count)
	for distance = 0, math.max(was - 1, count - was) do
		local after, before = was + distance, was - distance
		if after >= 1 and after <= count and keyed.key_of(rows, items, after) == key then
			return after
		elseif distance > 0 and before >= 1 and keyed.key_of(rows, items, before) == key then
			return before
		end
	end
	return nil
end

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
	local view = viewport.new(id, rows)
	local items: { any } = {}
	local window = graph.cell(nil)

	local function take_items()
		local fresh = keyed.read_items(rows, given.items)
		local anchor, kept = viewport.row_at(view, view.anchor), viewport.focused_row(view)
		local anchor_index, kept_index
		effect.with("observer", nil, function()
			anchor_index = anchor and not view.edge and locate(rows, fresh, anchor.key, view.anchor)
			kept_index = kept and locate(rows, fresh, kept.key, kept.index.value)
		end)
		items = fresh
		viewport.items_changed(view, #items, anchor_index or nil, kept_index)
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
			viewport.jump(view, math.floor(index), 0)
			graph.touch(window)
		end
	end, context)
	effect.queued(function()
		graph.read(window)
		keyed.update(rows, items, viewport.indices(view))
	end, context)

	lists.add(function()
		if viewport.fit(view) then
			graph.touch(window)
		end
	end)
	mount.skin(id, {
		-- Short of room, it gives way before its neighbours do.
		shrink = 1e10,
		on_scroll = function(to_focus: boolean)
			viewport.scrolled(view, to_focus)
			graph.touch(window)
		end,
	})
end
