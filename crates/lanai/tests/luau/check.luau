local check = {}

function check.equal(got, wanted)
	if got ~= wanted then
		error(`got {got}, not {wanted}`, 2)
	end
end

function check.near(got, wanted, tolerance)
	if not (math.abs(got - wanted) <= (tolerance or 0.01)) then
		error(`got {got}, not {wanted}`, 2)
	end
end

function check.fails(words, action, ...)
	local ok, problem = pcall(action, ...)
	if ok or not string.find(tostring(problem), words) then
		error(`expected an error with "{words}", got {if ok then "none" else problem}`, 2)
	end
end

function check.shows(screen, wanted)
	local got = table.concat(screen:texts(), ",")
	if got ~= wanted then
		error(`the screen shows "{got}", not "{wanted}"`, 2)
	end
end

-- `log(word)` notes a word, and `log.take()` gives those since it was last called.
function check.log()
	local words = {}
	local log = {}
	function log.take()
		local all = table.concat(words, ",")
		table.clear(words)
		return all
	end
	function log.was(wanted)
		local got = log.take()
		if got ~= wanted then
			error(`the log has "{got}", not "{wanted}"`, 2)
		end
	end
	function log.of(word, result)
		return function()
			log(word)
			return result
		end
	end
	return setmetatable(log, { __call = function(_, word) table.insert(words, tostring(word)) end })
end

return check
