--!strict
-- What the player has chosen: the language, and a key and a pad's button for each ability.

local i18n = require("@lanai/i18n")

-- The code that is bound on each device: "keyboard" and "gamepad".
export type Binding = { [string]: State<string> }

local LABELS: { [string]: string } = {
	PadSouth = "A", PadEast = "B", PadWest = "X", PadNorth = "Y",
	PadLeftShoulder = "LB", PadRightShoulder = "RB", PadLeftTrigger = "LT", PadRightTrigger = "RT",
}

local function binding(name: string, key: string, button: string): Binding
	return { keyboard = ui.state(key, `{name} key`), gamepad = ui.state(button, `{name} button`) }
end

local options = {}

function options.new()
	return {
		words = i18n.load("locales", { "en", "ar" }),
		shows_numbers = ui.state(true, "numbers"),
		zoom = ui.state(1, "zoom"),
		bindings = {
			strike = binding("strike", "KeyQ", "PadSouth"),
			flame = binding("flame", "KeyW", "PadWest"),
			frost = binding("frost", "KeyE", "PadNorth"),
			mend = binding("mend", "KeyR", "PadRightShoulder"),
		} :: { [string]: Binding },
	}
end

export type Options = typeof(options.new())

function options.label(code: string): string
	return LABELS[code] or string.match(code, "^Key(.)") or string.match(code, "^Digit(.)") or (string.gsub(code, "^Pad", ""))
end

-- These always lead back, so they cannot be bound.
function options.is_reserved(code: string): boolean
	return code == "Escape" or code == "PadEast"
end

-- An ability that already has the key takes the old one in exchange.
function options.rebind(chosen: Options, ability: string, code: string)
	local device = if string.find(code, "^Pad") then "gamepad" else "keyboard"
	local own = chosen.bindings[ability][device]
	for _, other in chosen.bindings do
		if other[device]() == code then
			other[device](own())
		end
	end
	own(code)
end

return options
