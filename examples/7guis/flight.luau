--!strict
local Card = require("./card")

-- The time of a date such as 27.03.2027, if there is such a day.
local function parse(text: string): number?
	local day, month, year = string.match(text, "^(%d%d)%.(%d%d)%.(%d%d%d%d)$")
	local time = day and os.time({ day = tonumber(day) or 0, month = tonumber(month) or 0, year = tonumber(year) or 0 })
	return if time and os.date("%d.%m.%Y", time) == text then time else nil
end

local function DateField(label: string, date: State<string>, disabled: () -> boolean)
	return ui.input { id = label, label = label, value = date, disabled = disabled,
		color = function() return if disabled() or parse(date()) then nil else ui.theme().danger end,
	}
end

return function()
	local kind, booked = ui.state("one-way flight", "kind"), ui.state(false)
	local out, back = ui.state("27.03.2027", "out"), ui.state("27.03.2027", "back")
	local function is_one_way(): boolean
		return kind() == "one-way flight"
	end
	local function is_wrong(): boolean
		local first, last = parse(out()), parse(if is_one_way() then out() else back())
		return not (first and last and first <= last)
	end
	local function close()
		booked(false)
	end
	return Card("Book a flight", 300, {
		ui.select { id = "kind", label = "Kind", value = kind, options = { "one-way flight", "return flight" } },
		DateField("Departure", out, function() return false end),
		DateField("Return", back, is_one_way),
		ui.button { "Book", primary = true, disabled = is_wrong, on_click = function() booked(true) end },
		ui.show(booked, function()
			return ui.overlay { modal = true, p = 20, gap = 16, on_dismiss = close,
				`You have booked a {kind()} on {out()}{if is_one_way() then "" else `, back on {back()}`}.`,
				ui.button { "OK", align_self = "end", on_click = close },
			}
		end),
	})
end
