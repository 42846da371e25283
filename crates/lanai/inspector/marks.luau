--!strict
-- What is drawn over the script: the chosen node's box, and what was repainted.

local parts = require("./parts")
local subject = require("./subject")

type Flash = { id: number, box: subject.Box }

local FLASH, MOST_FLASHES = 0.4, 24

local chosen, is_picking = parts.chosen, parts.is_picking

local function Mark(box: () -> subject.Box?, style: any): Node
	local function side(index: number): () -> number
		return function()
			local now = box()
			return if now then now[index] else 0
		end
	end
	return ui.row { position = "absolute", left = side(1), top = side(2), w = side(3), h = side(4), pointer = false,
		hidden = function() return box() == nil end, style = style }
end

local function Repaints(): Node
	local flashes, count = ui.state({} :: { Flash }), 0
	subject.repaints(function(box: subject.Box)
		count += 1
		local flash: Flash = { id = count, box = box }
		table.insert(flashes(), flash)
		if #flashes() > MOST_FLASHES then
			table.remove(flashes(), 1)
		end
		flashes(flashes())
		task.wait(FLASH)
		if flashes()[1] == flash then
			table.remove(flashes(), 1)
			flashes(flashes())
		end
	end)
	return ui.each(flashes, "id", function(flash: () -> Flash)
		return Mark(function() return flash().box end, { border = 2, border_color = "#ff3dc8" })
	end)
end

local function pick(x: number, y: number)
	chosen(subject.node_at(x, y) or chosen())
end

return function(): Child
	local boxes = ui.memo(function(): { subject.Box }
		subject.tick()
		return parts.is_marked() and subject.boxes(math.max(chosen(), parts.NONE)) or {}
	end)
	return {
		Mark(function() return boxes()[1] end, { bg = "#58c08a30", border = 1, border_color = "#3d8bff" }),
		Mark(function() return boxes()[2] end, { bg = "#3d8bff40" }),
		ui.show(parts.shows_repaints, Repaints),
		ui.show(is_picking, function()
			return ui.row { grow = 1, cursor = "crosshair", on_move = pick, on_click = function(x: number, y: number)
				pick(x, y)
				is_picking(false)
			end }
		end),
	}
end
