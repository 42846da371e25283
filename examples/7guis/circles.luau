--!strict
-- Click to draw a circle, and click a circle to change its diameter.
local Card = require("./card")

type Circle = { id: number, x: number, y: number, diameter: number }

return function()
	-- Every version of the drawing, and which one is showing.
	local history: State<{ { Circle } }> = ui.state({ {} }, "history")
	local at = ui.state(1, "at")
	local function circles(): { Circle }
		return history()[at()]
	end
	local function record(circle: Circle)
		local versions, drawing = table.move(history(), 1, at(), 1, {} :: { { Circle } }), table.clone(circles())
		drawing[circle.id] = circle
		table.insert(versions, drawing)
		history(versions)
		at(#versions)
	end

	local function Shape(circle: () -> Circle)
		local adjusting, trial = ui.state(false), ui.state(0)
		local function diameter(): number
			return if adjusting() then trial() else circle().diameter
		end
		local function finish()
			adjusting(false)
			if trial() ~= circle().diameter then
				record({ id = circle().id, x = circle().x, y = circle().y, diameter = trial() })
			end
		end
		return ui.row { id = `circle {circle().id}`, label = "Circle", position = "absolute", w = diameter, h = diameter, rounded = 999,
			left = function() return circle().x - diameter() / 2 end,
			top = function() return circle().y - diameter() / 2 end,
			border = 2, border_color = ui.theme.accent, hovered = { bg = "#2f66e833" },
			on_click = function()
				trial(circle().diameter)
				adjusting(true)
				return true
			end,
			ui.show(adjusting, function()
				return ui.overlay { side = "center", p = 14, gap = 8, on_dismiss = finish,
					"Diameter", ui.slider { label = "Diameter", value = trial, min = 10, max = 200, step = 2, w = 200, autofocus = true },
				}
			end),
		}
	end

	return Card("Circle drawer", 560, {
		ui.row { gap = 8,
			ui.button { "Undo", disabled = function() return at() == 1 end, on_click = function() at(at() - 1) end },
			ui.button { "Redo", disabled = function() return at() == #history() end, on_click = function() at(at() + 1) end },
		},
		ui.row { id = "canvas", label = "Canvas", h = 340, clip = true, rounded = 8, bg = ui.theme.control, cursor = "crosshair",
			on_click = function(x: number, y: number) record({ id = #circles() + 1, x = x, y = y, diameter = 50 }) end,
			ui.each(circles, "id", Shape),
		},
	})
end
