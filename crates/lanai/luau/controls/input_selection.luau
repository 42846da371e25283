--!strict
-- Keeps an input's selection and the script's state of it in step.

local effect = require("../effect")
local reactive = require("../reactive")
local scope = require("../scope")
local shared = require("../native")

-- From src/extensions/selection.rs.
local native = (select(3, ...)) :: { read: (number) -> (number, number), write: (number, unknown) -> () }

local selection = {}
local reporters: { [number]: () -> () } = {}

-- Call it after making the effect that gives the editor its text.
function selection.bind(id: number, source: any, text: () -> unknown)
	local reported: unknown
	local function report()
		local anchor, focus = native.read(id)
		local known = reactive.untrack(source)
		if not (type(known) == "table" and known.anchor == anchor and known.focus == focus) then
			reported = { anchor = anchor, focus = focus }
			source(reported)
		end
	end
	local is_state, context = shared.is_state(source), scope.current.context

	effect.queued(function()
		local wanted = source()
		-- What the editor said is out of date if the script has corrected the text since.
		if wanted ~= nil and wanted ~= reported then
			native.write(id, wanted)
			if is_state then
				report()
			end
		end
		reported = nil
	end, context)
	if is_state then
		-- New text can move the selection.
		effect.queued(function()
			text()
			report()
		end, context)
		reporters[id] = report
		scope.cleanup(function()
			reporters[id] = nil
		end)
	end
end

function selection.edited(id: number)
	if reporters[id] then
		reporters[id]()
	end
end

return selection
