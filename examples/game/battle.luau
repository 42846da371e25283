--!strict
-- The rules. A battle's tasks belong to the screen that starts it, and end with it.

export type Ability = { name: string, cooldown: number, oil: number, damage: number, healing: number }
export type Hit = { damage: number, x: number }

local ABILITIES: { Ability } = {
	{ name = "strike", cooldown = 0.6, oil = 0, damage = 12, healing = 0 },
	{ name = "flame", cooldown = 4, oil = 30, damage = 45, healing = 0 },
	{ name = "frost", cooldown = 7, oil = 20, damage = 30, healing = 0 },
	{ name = "mend", cooldown = 10, oil = 35, damage = 0, healing = 40 },
}

local function start()
	local health, oil, wraith, banished = ui.state(100), ui.state(100), ui.state(100), ui.state(0)
	local hits, cooling = ui.state({} :: { Hit }), {} :: { [string]: State<boolean> }
	for _, ability in ABILITIES do
		cooling[ability.name] = ui.state(false)
	end

	local function add(meter: State<number>, amount: number)
		meter(math.clamp(meter() + amount, 0, 100))
	end

	local function hurt(damage: number)
		add(wraith, -damage)
		if wraith() == 0 then
			banished(banished() + 1)
			wraith(100)
		end
		table.insert(hits(), { damage = damage, x = if #hits() % 2 == 0 then 110 else -110 })
		hits(hits())
		task.delay(0.7, function()
			table.remove(hits(), 1)
			hits(hits())
		end)
	end

	local function use(ability: Ability)
		local is_cooling = cooling[ability.name]
		if health() == 0 or is_cooling() or oil() < ability.oil then
			return
		end
		is_cooling(true)
		task.delay(ability.cooldown, is_cooling, false)
		add(oil, -ability.oil)
		add(health, ability.healing)
		if ability.damage > 0 then
			hurt(ability.damage)
		end
	end

	task.spawn(function()
		while health() > 0 do
			task.wait(2)
			add(health, -5 - banished())
			add(oil, 12)
		end
	end)

	return { health = health, oil = oil, wraith = wraith, banished = banished, hits = hits, cooling = cooling, use = use }
end

export type Battle = typeof(start())

return { abilities = ABILITIES, start = start }
