--!strict
-- Each frame flips one message's flag. The filter and the counts are then worked out again in full.
local N = 4000

type Message = { id: number, folder: string, unread: boolean, flagged: boolean, from: string, title: string, excerpt: string }

local FOLDERS = { "inbox", "drafts", "work", "family" }
local all: { Message } = {}
for id = 1, N do
	all[id] = {
		id = id, folder = FOLDERS[id % 4 + 1], unread = id % 3 == 0, flagged = false,
		from = `Person {id}`, title = `About item {id}`, excerpt = `The first words of message {id}`,
	}
end

local messages, open_folder = ui.state(all), ui.state("inbox")
local listed = ui.memo(function()
	local folder, matches = open_folder(), {}
	for _, message in messages() do
		if message.folder == folder then
			table.insert(matches, message)
		end
	end
	return matches
end)
local unread = ui.memo(function()
	local by_folder: { [string]: number } = {}
	for _, message in messages() do
		if message.unread then
			by_folder[message.folder] = (by_folder[message.folder] or 0) + 1
		end
	end
	return by_folder
end)

task.delay(0.001, function()
	for step = 1, math.huge do
		local index = step * 7 % N + 1
		local flipped = table.clone(all[index])
		flipped.unread = not flipped.unread
		all[index] = flipped
		messages(all)
		task.wait()
	end
end)

return ui.column {
	w = 800, h = 600,
	ui.text { function() return `{unread().inbox or 0} unread` end },
	ui.list {
		h = 560, items = listed, key = "id",
		row = function(message: () -> Message)
			return ui.row {
				h = 28,
				ui.text { function() return message().title end },
				ui.text { function() return if message().unread then "*" else "" end },
			}
		end,
	},
}
