--!strict
-- Evaluates formulas such as `(A1 + 2) * SUM(B0:B9)`.

return function(formula: string, cell: (name: string) -> number): number
	local rest = string.upper((string.gsub(formula, "%s", "")))
	local function take(pattern: string): string?
		local token = string.match(rest, "^" .. pattern)
		rest = string.sub(rest, #(token or "") + 1)
		return token
	end
	local function expect(pattern: string): string
		return take(pattern) or error("syntax", 0)
	end

	local sum: () -> number
	local function operand(): number
		if take("-") then
			return -operand()
		elseif take("%(") then
			local value = sum()
			expect("%)")
			return value
		elseif take("SUM%(") then
			local left, top, right, bottom = expect("%a"), expect("%d+"), expect(":%a"), expect("%d+")
			local total = 0
			for column = string.byte(left), string.byte(right, 2) do
				for row = tonumber(top) or 0, tonumber(bottom) or 0 do
					total += cell(string.char(column) .. row)
				end
			end
			expect("%)")
			return total
		end
		local name = take("%a%d+")
		return if name then cell(name) else tonumber(expect("[%d.]+")) or error("syntax", 0)
	end
	local function product(): number
		local value = operand()
		while string.find(rest, "^[*/]") do
			value = if take(".") == "*" then value * operand() else value / operand()
		end
		return value
	end
	function sum(): number
		local value = product()
		while string.find(rest, "^[+-]") do
			value = if take(".") == "+" then value + product() else value - product()
		end
		return value
	end

	local value = sum()
	expect("$")
	return value
end
