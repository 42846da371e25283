--!strict
-- Which rows of a virtual list are in view, and where its scroll offset is.

local keyed = require("../keyed")

type Id = number
-- From src/extensions/lists.rs.
type Native = {
	scroll_state: (Id) -> (number, number, number),
	scroll_to: (Id, offset: number) -> number,
	-- Says whether that is a change.
	set_virtual_extent: (Id, before: number, after: number) -> boolean,
	row_extent: (Id) -> (number, number),
	focused_child: (Id) -> Id?,
}
local native = (select(3, ...)) :: Native

export type View = {
	id: Id,
	rows: keyed.Rows,
	count: number,
	-- The run of rows to mount, and a focused row outside it.
	first: number,
	last: number,
	kept: number?,
	-- The top of the view is `inset` below the top of row `anchor`, unless it is held at an edge.
	anchor: number,
	inset: number,
	edge: ("start" | "end")?,
	follow: boolean,
	-- The height and number of all the rows measured so far, and the update that was measured last.
	total: number,
	samples: number,
	sampled: number,
}

-- Rows mounted beyond each end of the view, so that focus can move on to them.
local OVERSCAN = 2

local viewport = {}

function viewport.new(id: Id, rows: keyed.Rows): View
	return {
		id = id,
		rows = rows,
		count = 0,
		first = 1,
		last = 0,
		anchor = 1,
		inset = 0,
		edge = "start",
		follow = false,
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

function viewport.row_at(view: View, index: number): keyed.Row?
	for _, row in view.rows.list do
		if row.index.value == index then
			return row
		end
	end
	return nil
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
	local focused = viewport.focused_row(view)
	view.kept = view.kept or (focused and focused.index.value)
	start_near(view, view.anchor - OVERSCAN)
end

function viewport.set_follow(view: View, follow: boolean)
	view.follow = follow
	if follow then
		view.edge = "end"
		start_near(view, view.count)
	end
end

-- `anchor` and `kept` are the new indices of those rows, where they are still in the list.
function viewport.items_changed(view: View, count: number, anchor: number?, kept: number?)
	view.count, view.kept = count, kept
	if view.edge == "end" and not view.follow then
		view.edge = nil
	end
	local above = view.anchor - view.first
	view.anchor = math.clamp(anchor or view.anchor, 1, math.max(count, 1))
	start_near(view, if view.edge == "end" then count elseif view.edge then 1 else view.anchor - above)
end

type Placed = { index: number, top: number, bottom: number }

-- The mounted run as it is laid out, and the distance from one of its rows to the next.
local function measure(view: View): ({ Placed }, number)
	local run: { Placed } = {}
	for _, row in view.rows.list do
		local index = row.index.value
		if row.node and index >= view.first and index <= view.last then
			local top, height = native.row_extent(row.node)
			table.insert(run, { index = index, top = top, bottom = top + height })
		end
	end
	if #run == 0 then
		return run, 1
	end
	local gap = if #run > 1 then run[2].top - run[1].bottom else 0
	return run, math.max((run[#run].bottom + gap - run[1].top) / #run, 1)
end

-- The row at `y` and its top: measured if it is mounted, and otherwise estimated.
local function find(view: View, run: { Placed }, pitch: number, y: number): (number, number)
	local nearest = run[1]
	for _, row in run do
		if row.top <= y then
			nearest = row
		end
	end
	if y < nearest.top then
		local index = math.max(nearest.index - math.ceil((nearest.top - y) / pitch), 1)
		return index, nearest.top - (nearest.index - index) * pitch
	elseif nearest == run[#run] and y >= nearest.bottom then
		local base = math.max(nearest.top, nearest.bottom - pitch)
		local index = math.min(nearest.index + math.floor((y - base) / pitch), view.count)
		return index, if index == nearest.index then nearest.top else base + (index - nearest.index) * pitch
	end
	return nearest.index, nearest.top
end

-- Takes up a scroll offset that the user chose.
function viewport.scrolled(view: View, to_focus: boolean)
	local run = measure(view)
	local focused = viewport.focused_row(view)
	local kept = focused and focused.index.value
	view.kept = kept
	if to_focus and kept and (kept < view.first or kept > view.last) then
		viewport.jump(view, kept, 0)
		return
	elseif #run == 0 then
		return
	end
	local offset, height, content = native.scroll_state(view.id)
	if offset > run[1].top - height and offset < run[#run].bottom + height then
		-- Near enough to measure from a mounted row, so the rows move by exactly the distance scrolled.
		local index, top = find(view, run, 1, math.clamp(offset, run[1].top, math.max(run[1].top, run[#run].top)))
		view.anchor, view.inset, view.edge = index, offset - top, nil
	else
		local index, top = find(view, run, view.total / view.samples, offset)
		viewport.jump(view, index, offset - top)
	end
	if offset >= content - height - 0.5 then
		view.edge = "end"
		start_near(view, view.count)
	elseif offset <= 0 then
		viewport.jump(view, 1, if run[1].index == 1 then -run[1].top else 0)
		view.edge = if view.follow then nil else "start"
	end
end

-- After layout: puts the anchor in its place, and says whether other rows should be mounted.
function viewport.fit(view: View): boolean
	local run, pitch = measure(view)
	if #run == 0 then
		native.set_virtual_extent(view.id, 0, 0)
		return false
	end
	if view.sampled ~= view.rows.updates then
		view.sampled = view.rows.updates
		view.total += pitch * #run
		view.samples += #run
	end
	local average, kept = view.total / view.samples, view.kept
	local above = view.first - 1 - (if kept and kept < view.first then 1 else 0)
	local below = view.count - view.last - (if kept and kept > view.last then 1 else 0)
	if native.set_virtual_extent(view.id, above * average, below * average) then
		run = measure(view)
	end

	local anchor = run[math.clamp(view.anchor - run[1].index + 1, 1, #run)]
	local wanted = if view.edge == "end" then math.huge elseif view.edge then 0 else anchor.top + view.inset
	local offset = native.scroll_to(view.id, wanted)
	local _, height = native.scroll_state(view.id)
	local top_index, top = find(view, run, pitch, offset)
	local bottom_index = find(view, run, pitch, offset + height)
	if top_index >= view.first and top_index <= view.last then
		view.anchor, view.inset = top_index, offset - top
	else
		view.anchor = anchor.index
		view.inset = offset - anchor.top
	end

	local first = math.max(math.min(top_index - OVERSCAN, view.anchor), 1)
	local last = math.min(math.max(bottom_index + OVERSCAN, view.anchor), view.count)
	local focused = viewport.focused_row(view)
	view.kept = focused and focused.index.value
	local moved = first ~= view.first or last ~= view.last
	view.first, view.last = first, last
	return moved or (kept ~= nil and kept ~= view.kept and (kept < first or kept > last))
end

return viewport
