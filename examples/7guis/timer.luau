--!strict
local Card = require("./card")

return function()
	local elapsed, duration = ui.state(0), ui.state(10, "duration")
	local is_running = ui.memo(function() return elapsed() < duration() end)
	-- The task belongs to the effect, so a timer that has run out does no work.
	ui.effect(function()
		if is_running() then
			task.spawn(function()
				while true do
					local passed = task.wait(0.1)
					elapsed(math.min(elapsed() + passed, duration()))
				end
			end)
		end
	end)
	return Card("Timer", 340, {
		ui.text { function() return string.format("%.1f s", elapsed()) end, text_size = 32 },
		ui.progress { label = "Elapsed", value = elapsed, max = duration },
		ui.row { gap = 12, align = "center",
			"Duration", ui.slider { id = "duration", label = "Duration", value = duration, max = 30, step = 1, grow = 1 },
		},
		ui.button { "Reset", on_click = function() elapsed(0) end },
	})
end
