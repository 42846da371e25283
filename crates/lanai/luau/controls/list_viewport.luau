--!strict
-- Which rows of a virtual list are in view, and where its scroll offset is.

local anchor = require("./list_anchor")
local keyed = require("../keyed")

type Id = number
-- From src/extensions/lists.rs.
type Native = {
	is_hidden: (Id) -> boolean,
	scroll_state: (Id) -> (number, number, number),
	scroll_to: (Id, offset: number) -> number,
	-- Says whether that is a change.
	set_virtual_extent: (Id, before: number, after: number) -> boolean,
	-- Its top in the whole list, its height, and its bottom if no rows were missing above it.
	row_extent: (Id) -> (number, number, number),
	focused_child: (Id) -> Id?,
}
local native = (select(3, ...)) :: Native

type Placed = anchor.Placed

export type View = {
	id: Id,
	rows: keyed.Rows,
	header: Id?,
	count: number,
	-- The run of rows to mount, and a focused row outside it.
	first: number,
	last: number,
	kept: number?,
	-- The top of the view, under any header, is `inset` below the top of row `anchor`, unless it is held at an edge.
	anchor: number,
	inset: number,
	edge: ("start" | "end")?,
	follow: boolean,
	-- The run as it was last laid out, unless the view has since jumped, and the top of the view among its rows.
	seen: { Placed },
	top: number,
	-- The height and number of all the rows measured so far, and the update that was measured last.
	total: number,
	samples: number,
	sampled: number,
}

-- Rows mounted beyond each end of the view, so that focus can move on to them.
local OVERSCAN = 2
-- A row is beyond the view once it is nearly so, but is unmounted only when it is clearly so. Rounding then
-- cannot make a row come and go.
local NEARLY, CLEARLY = -0.01, 1

local viewport = {}

function viewport.new(id: Id, rows: keyed.Rows, header: Id?): View
	return {
		id = id,
		rows = rows,
		header = header,
		count = 0,
		first = 1,
		last = 0,
		anchor = 1,
		inset = 0,
		edge = "start",
		follow = false,
		seen = {},
		top = 0,
		total = 0,
		samples = 0,
		sampled = 0,
	}
end

function viewport.indices(view: View): { number }
	local indices = {}
	for index = view.first, view.last do
		table.insert(indices, index)
	end
	if view.kept and (view.kept < view.first or view.kept > view.last) then
		table.insert(indices, if view.kept < view.first then 1 else #indices + 1, view.kept)
	end
	return indices
end

function viewport.focused_row(view: View): keyed.Row?
	local node = native.focused_child(view.id)
	for _, row in view.rows.list do
		if node and row.node == node then
			return row
		end
	end
	return nil
end

-- Moves the run of mounted rows, at its present length, to start near `index`.
local function start_near(view: View, index: number)
	local length = math.max(view.last - view.first, 2 * OVERSCAN)
	view.last = math.min(math.max(index, 1) + length, view.count)
	view.first = math.max(view.last - length, 1)
end

function viewport.jump(view: View, index: number, inset: number)
	view.anchor, view.inset, view.edge = math.clamp(index, 1, math.max(view.count, 1)), inset, nil
	view.seen = {}
	local focused = viewport.focused_row(view)
	view.kept = view.kept or (focused and keyed.index_of(focused))
	start_near(view, view.anchor - OVERSCAN)
end

function viewport.set_follow(view: View, follow: boolean)
	view.follow = follow
	if follow then
		view.edge = "end"
		start_near(view, view.count)
	end
end

-- Whether a change of items must be told which row to hold still.
function viewport.needs_anchor(view: View): boolean
	return #view.seen > 0 and view.edge ~= "start" and not (view.edge == "end" and view.follow)
end

-- `held` and `kept` are the new indices of the row to hold still, if there is one, and of the focused row.
function viewport.items_changed(view: View, count: number, held: number?, inset: number, kept: number?)
	view.count, view.kept = count, kept
	if count == 0 then
		view.edge = if view.follow then "end" else "start"
	elseif view.edge == "end" and not view.follow then
		view.edge = nil
	end
	local above = view.anchor - view.first
	view.anchor = math.clamp(held or view.anchor, 1, math.max(count, 1))
	view.inset = if held then inset else view.inset
	start_near(view, if view.edge == "end" then count elseif view.edge then 1 else view.anchor - above)
end

-- The mounted run as it is laid out, and the distance from one of its rows to the next.
local function measure(view: View): ({ Placed }, number)
	local run: { Placed } = {}
	for _, row in view.rows.list do
		local index = keyed.index_of(row)
		if row.node and index >= view.first and index <= view.last then
			local top, height = native.row_extent(row.node)
			table.insert(run, { key = row.key, index = index, top = top, bottom = top + height })
		end
	end
	if #run == 0 then
		return run, 0
	end
	local gap = if #run > 1 then run[2].top - run[1].bottom else 0
	return run, math.max((run[#run].bottom + gap - run[1].top) / #run, 0)
end

-- How much of the top of the view is behind the header, with the padding above that.
local function header_height(view: View): number
	return if view.header then (select(3, native.row_extent(view.header))) else 0
end

-- The height of a row that is not mounted. It is never nothing, so that there is room to scroll to such rows.
local function estimate(view: View): number
	return math.max(view.total / math.max(view.samples, 1), 1)
end

-- The first row that ends below `y`, or else the last.
local function row_at(run: { Placed }, y: number): Placed
	for _, row in run do
		if row.bottom > y then
			return row
		end
	end
	return run[#run]
end

-- Takes up a scroll offset that the user chose.
function viewport.scrolled(view: View, to_focus: boolean)
	local run = measure(view)
	local focused = viewport.focused_row(view)
	local kept = focused and keyed.index_of(focused)
	view.kept = kept
	if to_focus and kept and (kept < view.first or kept > view.last) then
		viewport.jump(view, kept, 0)
		return
	elseif #run == 0 then
		return
	end
	local offset, height, content = native.scroll_state(view.id)
	local top, first, last = offset + header_height(view), run[1], run[#run]
	view.seen, view.top = run, top
	if top > first.top - height and top < last.bottom + height then
		-- Near enough to measure from a mounted row, so the rows move by exactly the distance scrolled.
		local row = row_at(run, top)
		view.anchor, view.inset, view.edge = row.index, top - row.top, nil
	else
		local index, from = first.index, first.top
		if top > from then
			index, from = last.index + 1, last.bottom + (if #run > 1 then last.top - run[#run - 1].bottom else 0)
		end
		local rows = math.clamp((top - from) // estimate(view), 1 - index, view.count - index)
		viewport.jump(view, index + rows, top - from - rows * estimate(view))
	end
	if offset <= 0 and (content > height or not view.follow) then
		viewport.jump(view, 1, if first.index == 1 then top - first.top else 0)
		view.edge = if view.follow then nil else "start"
	elseif offset >= content - height - 0.5 then
		view.edge = "end"
		start_near(view, view.count)
	end
end

-- How many rows to add at one end of the run, or if negative to drop. `beyond` says how far a row is past that
-- end of the view, and `at` gives the rows from that end inwards.
local function rows_to_add(length: number, pitch: number, at: (number) -> Placed, beyond: (Placed) -> number): number
	local outside, clear, empty = 0, 0, 0
	while outside < length and beyond(at(outside + 1)) >= NEARLY do
		outside += 1
		clear += if beyond(at(outside)) >= CLEARLY then 1 else 0
	end
	if outside >= OVERSCAN then
		return -math.max(clear - OVERSCAN, 0)
	end
	while empty < length and at(empty + 1).bottom - at(empty + 1).top < 1 do
		empty += 1
	end
	local edge = at(1)
	local missing = -beyond(edge) - (edge.bottom - edge.top)
	local needed = if missing > 0 then math.ceil(missing / pitch) else 0
	-- Rows with no height say nothing of those after them, so the run doubles until it is past them.
	return math.max(math.min(needed, 3 * length + 64) + OVERSCAN - outside, empty)
end

-- Scrolls to the anchor, and gives the offset. If the run is too short for that as yet, it gives where the offset
-- will be.
local function scroll_to_anchor(view: View, run: { Placed }, cover: number): number
	if view.edge then
		return native.scroll_to(view.id, if view.edge == "end" then math.huge else 0)
	end
	local row = run[#run]
	for i = #run, 1, -1 do
		row = if run[i].index >= view.anchor then run[i] else row
	end
	local wanted = row.top + view.inset - cover
	local offset = native.scroll_to(view.id, wanted)
	return if (wanted > offset and view.last < view.count) or (wanted < offset and view.first > 1) then wanted else offset
end

-- After layout: puts the anchor in its place, and says whether other rows should be mounted.
function viewport.fit(view: View): boolean
	-- Its rows have no boxes then, which says nothing of their heights.
	if native.is_hidden(view.id) then
		return false
	end
	local run, pitch = measure(view)
	if #run == 0 then
		view.seen = run
		native.set_virtual_extent(view.id, 0, 0)
		return false
	end
	if view.sampled ~= view.rows.updates then
		view.sampled = view.rows.updates
		view.total += pitch * #run
		view.samples += #run
	end
	local kept = view.kept
	local above = view.first - 1 - (if kept and kept < view.first then 1 else 0)
	local below = view.count - view.last - (if kept and kept > view.last then 1 else 0)
	if native.set_virtual_extent(view.id, above * estimate(view), below * estimate(view)) then
		run = measure(view)
	end

	local cover = header_height(view)
	local offset = scroll_to_anchor(view, run, cover)
	local _, height, content = native.scroll_state(view.id)
	local bottom = offset + height
	if view.follow and view.last == view.count and bottom >= content - 0.5 then
		view.edge = "end"
	end
	local row = row_at(run, offset + cover)
	view.anchor, view.inset, view.seen, view.top = row.index, offset + cover - row.top, run, offset + cover

	local before = rows_to_add(#run, pitch, function(i: number): Placed
		return run[i]
	end, function(placed: Placed): number
		return offset - placed.bottom
	end)
	local after = rows_to_add(#run, pitch, function(i: number): Placed
		return run[#run + 1 - i]
	end, function(placed: Placed): number
		return placed.top - bottom
	end)
	local first = math.clamp(view.first - before, 1, view.anchor)
	local last = math.clamp(view.last + after, view.anchor, view.count)
	local focused = viewport.focused_row(view)
	view.kept = focused and keyed.index_of(focused)
	local moved = first ~= view.first or last ~= view.last
	view.first, view.last = first, last
	return moved or (kept ~= nil and kept ~= view.kept and (kept < first or kept > last))
end

return viewport
