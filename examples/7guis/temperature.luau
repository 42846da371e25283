--!strict
local Card = require("./card")

local function Field(unit: string, own: State<string>, other: State<string>, convert: (number) -> number)
	local function on_change(text: string)
		local degrees = tonumber(text)
		if degrees then
			other(tostring(math.round(convert(degrees) * 10) / 10))
		end
	end
	return { ui.input { id = unit, label = unit, value = own, w = 90, on_change = on_change }, ui.text { unit } }
end

return function()
	local celsius, fahrenheit = ui.state("", "celsius"), ui.state("", "fahrenheit")
	return Card("Temperature converter", 440, {
		ui.row { gap = 10, align = "center",
			Field("Celsius", celsius, fahrenheit, function(degrees: number) return degrees * 9 / 5 + 32 end),
			"=",
			Field("Fahrenheit", fahrenheit, celsius, function(degrees: number) return (degrees - 32) * 5 / 9 end),
		},
	})
end
