--!strict
-- Stands in for a server. A message is known by its number, and those of the past are made up when they are read.

export type Person = { name: string, handle: string, color: string }
export type Message = { author: Person, time: string, text: string }
export type Channel = {
	name: string,
	topic: string,
	unread: State<number>,
	-- The numbers of the messages that have been loaded, oldest first.
	loaded: State<{ number }>,
	loading: State<boolean>,
	newest: number,
	sent: { [number]: Message },
}

local PAGE = 50
local NOON = 12 * 3600

local people: { Person } = {
	{ name = "Ada Okafor", handle = "ada", color = "#d9622b" },
	{ name = "Bruno Silva", handle = "bruno", color = "#1f9d74" },
	{ name = "Mei Tanaka", handle = "mei", color = "#8b5cf6" },
	{ name = "Mira Haddad", handle = "mira", color = "#db4a84" },
	{ name = "Noor Lindqvist", handle = "noor", color = "#2f7fe0" },
}
local PAST = {
	"Morning! The build for the harbour level is up.",
	"> the ferry still clips through the pier\n\nFixed: it was rounding the tide height.",
	"Lunch at the noodle place? I can book for **12:30**.",
	"Before we ship:\n- [x] Record the gulls\n- [ ] Translate the tutorial",
	"The old map is ~~gone~~ in the archive, if anyone misses it.",
	"Frame times from last night:\n\n| Level | Before | After |\n|---|--:|--:|\n| Harbour | 14.2 ms | **8.9 ms** |\n| Lighthouse | 11.0 ms | **7.4 ms** |",
	"That is a *lot* better. What did it take?",
	"The waves were rebuilt on every frame. Now `waves` is a memo:\n```lua\nlocal waves = ui.memo(function()\n    return build_waves(tide())\nend)\n```",
	"Lovely. I put it in the [release notes](https://example.org/notes), so we can ship on Friday.",
}

local function channel(name: string, topic: string, newest: number, loaded: number, unread: number): Channel
	local numbers = table.create(loaded, 0)
	for index = 1, loaded do
		numbers[index] = newest - loaded + index
	end
	return {
		name = name, topic = topic, newest = newest, sent = {},
		unread = ui.state(unread), loaded = ui.state(numbers), loading = ui.state(false),
	}
end

local server = { people = people, me = people[5] }

function server.connect(): { Channel }
	return {
		channel("general", "Everything about the game", 100_350, 100_000, 0),
		channel("art", "Sketches, palettes and props", 400, PAGE, 3),
		channel("engine", "Frames, memory and builds", 2_000, PAGE, 12),
		channel("playtests", "What players told us", 120, PAGE, 0),
		channel("random", "Anything else", 3, 3, 0),
	}
end

function server.read(from: Channel, number: number): Message
	return from.sent[number] or {
		author = people[number % 4 + 1],
		time = os.date("%H:%M", NOON + number * 180),
		text = PAST[(number - 1) % #PAST + 1],
	}
end

function server.send(to: Channel, text: string)
	to.newest += 1
	to.sent[to.newest] = { author = server.me, time = os.date("%H:%M"), text = text }
	table.insert(to.loaded(), to.newest)
	to.loaded(to.loaded())
end

-- Gives a function that brings the message back.
function server.delete(from: Channel, number: number): () -> ()
	table.remove(from.loaded(), table.find(from.loaded(), number))
	from.loaded(from.loaded())
	return function()
		local numbers = from.loaded()
		local index = #numbers + 1
		while index > 1 and numbers[index - 1] > number do
			index -= 1
		end
		table.insert(numbers, index, number)
		from.loaded(numbers)
	end
end

function server.load_older(from: Channel)
	local oldest = from.loaded()[1] or 1
	if oldest == 1 or from.loading() then
		return
	end
	from.loading(true)
	-- Detached, so that the page still arrives if the user has left the channel.
	task.detach(function()
		task.wait(0.4)
		local page = {}
		for number = math.max(1, oldest - PAGE), oldest - 1 do
			table.insert(page, number)
		end
		from.loaded(table.move(from.loaded(), 1, #from.loaded(), #page + 1, page))
		from.loading(false)
	end)
end

return server
