--!strict
-- benches/scripts/list_state_bench.luau, in the peer's API.
local N = 4000

local FOLDERS = { "inbox", "drafts", "work", "family" }
local all = {}
for id = 1, N do
	all[id] = {
		id = id, folder = FOLDERS[id % 4 + 1], unread = id % 3 == 0, flagged = false,
		from = `Person {id}`, title = `About item {id}`, excerpt = `The first words of message {id}`,
	}
end

local messages, open_folder = ui.state("messages", all), ui.state("open_folder", "inbox")
local listed = ui.computed(function()
	local folder, matches = open_folder:get(), {}
	for _, message in messages:get() do
		if message.folder == folder then
			table.insert(matches, message)
		end
	end
	return matches
end)
local unread = ui.computed(function()
	local by_folder: { [string]: number } = {}
	for _, message in messages:get() do
		if message.unread then
			by_folder[message.folder] = (by_folder[message.folder] or 0) + 1
		end
	end
	return by_folder
end)

local step = 0
ui.command {
	id = "step",
	run = function()
		step += 1
		local index = step * 7 % N + 1
		messages:set_key({ index, "unread" }, not messages:peek()[index].unread)
	end,
}

return ui.column {
	w = 800, h = 600,
	ui.text { function() return `{unread:get().inbox or 0} unread` end },
	ui.list {
		h = 560, height = 28,
		count = function() return #listed:get() end,
		row = function(index: number)
			return ui.row {
				h = 28,
				ui.text { function() return listed:get()[index].title end },
				ui.text { function() return if listed:get()[index].unread then "*" else "" end },
			}
		end,
	},
}
