--!strict
-- Calls, arithmetic, tables, strings and garbage, in roughly equal parts.

local function fibonacci(n: number): number
	return if n < 2 then n else fibonacci(n - 1) + fibonacci(n - 2)
end

local function primes(limit: number): number
	local composite, count = table.create(limit, false), 0
	for i = 2, limit do
		if not composite[i] then
			count += 1
			for multiple = i * i, limit, i do
				composite[multiple] = true
			end
		end
	end
	return count
end

local function particles(count: number): number
	local sum = 0
	for i = 1, count do
		local particle = { x = math.sin(i), y = math.cos(i) }
		sum += particle.x * particle.x + particle.y * particle.y
	end
	return math.round(sum)
end

local function words(count: number): number
	local list, seen, distinct = {}, {}, 0
	for i = 1, count do
		list[i] = string.format("w%d", i * 7919 % 10007)
	end
	table.sort(list)
	for word in string.gmatch(table.concat(list, " "), "%w+") do
		distinct += if seen[word] then 0 else 1
		seen[word] = true
	end
	return distinct
end

return fibonacci(26) + primes(300_000) + particles(60_000) + words(15_000)
