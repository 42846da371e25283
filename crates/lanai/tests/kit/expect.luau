--!strict
-- What the kit's tests assert with.

local expect = {}

function expect.equal(got: any, wanted: any)
	if got ~= wanted then
		error(`got {got}, not {wanted}`, 2)
	end
end

function expect.fails(words: string, action: () -> ...any)
	local ok, problem = pcall(action :: any)
	if ok or not string.find(tostring(problem), words, 1, true) then
		error(`expected an error with "{words}", got {if ok then "none" else problem}`, 2)
	end
end

-- What a screen reader is told of a node has these fields.
function expect.told(screen: Screen, target: string, wanted: { [string]: any })
	local told: any = screen:describe(target)
	for name, value in wanted do
		if told[name] ~= value then
			error(`the {name} of {target} is {told[name]}, not {value}`, 2)
		end
	end
end

function expect.box(screen: Screen, target: string): Found
	return screen:find(target) or error(`there is no {target}`, 2)
end

function expect.focus(screen: Screen, target: string)
	local found = screen:find(target)
	if not (found and found.focused) then
		error(`{target} does not have focus`, 2)
	end
end

-- Presses each key, which is followed by what `read` must then give.
function expect.keys(screen: Screen, read: () -> any, steps: { any })
	for at = 1, #steps, 2 do
		screen:press(steps[at])
		if read() ~= steps[at + 1] then
			error(`after {steps[at]}, key {(at + 1) // 2}, got {read()}, not {steps[at + 1]}`, 2)
		end
	end
end

-- Gives a function that says which of some nodes has focus.
function expect.focus_among(screen: Screen, targets: { string }): () -> string
	return function(): string
		for _, target in targets do
			local found = screen:find(target)
			if found and found.focused then
				return target
			end
		end
		return "none"
	end
end

-- Presses and lets go of a pad's buttons, such as "South".
function expect.pad(screen: Screen, ...: string)
	for _, button in { ... } do
		screen:key_down(`Pad{button}`)
		screen:key_up(`Pad{button}`)
	end
end

return expect
