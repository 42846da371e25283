--!strict
-- A made-up survey of a town's street trees.

export type Tree = { id: number, species: string, street: string, height: number, planted: number, protected: boolean }

local SPECIES = { "Alder", "Birch", "Cherry", "Hazel", "Linden", "Maple", "Oak", "Plane", "Rowan", "Willow" }
local DISTRICTS = {
	{ name = "Harbour", streets = { "Anchor Lane", "Ferry Road", "Rope Walk" } },
	{ name = "Hillside", streets = { "Beacon Rise", "Quarry Street", "Windmill Way" } },
	{ name = "Old Town", streets = { "Bell Yard", "Castle Street", "Market Place", "Well Close" } },
}

local streets: { string } = {}
local districts: { any } = {}
for _, district in DISTRICTS do
	local children = {}
	for _, street in district.streets do
		table.insert(streets, street)
		table.insert(children, { id = street, label = street, streets = { street } })
	end
	table.insert(districts, { id = district.name, label = district.name, streets = district.streets, children = children })
end

local function trees(count: number): { Tree }
	math.randomseed(1)
	local all: { Tree } = {}
	for id = 1, count do
		local street, age = math.random(#streets), math.random(40) + math.random(40)
		all[id] = {
			id = id,
			species = SPECIES[math.random(#SPECIES)],
			street = streets[street],
			height = math.round(15 + age * (1.5 + street / 8 + math.random())) / 10,
			planted = 2025 - age,
			protected = age > 55,
		}
	end
	return all
end

return {
	species = SPECIES,
	trees = trees,
	places = { { id = "Town", label = "Whole town", streets = streets, children = districts } } :: { any },
}
