--!strict
-- A script's copies of the host's data. Rust changes them (src/grants/feeds.rs), and then flushes.

local graph = require("./graph")
local keyed = require("./keyed")
local native = require("./native")
local reactive = require("./reactive")
local runtime = require("./runtime")

local feeds = {}

local function refuse_write()
	runtime.fail("the host's data is read-only: to change it, call one of the host's functions")
end

local function replace(cell: graph.Source, value: any)
	if type(value) == "table" or not graph.same(value, cell.value) then
		cell.value = value
		graph.touch(cell)
	end
end

function feeds.value(fetch: () -> any): (any, any)
	local known: graph.Source?
	local function cell(): graph.Source
		known = known or graph.cell(fetch())
		return known :: graph.Source
	end
	local function getter(...: any): any
		if select("#", ...) > 0 then
			refuse_write()
		end
		return graph.read(cell())
	end
	native.mark_getter(getter)
	return getter, {
		replace = function(value: any)
			replace(cell(), value)
		end,
	}
end

function feeds.list(fetch: () -> { any }): (any, any)
	local whole = graph.cell(nil)
	-- Changes only when items come, go or get other keys.
	local order = graph.cell(nil)
	-- The items that something has read by index, and the rows that show the list.
	local cells: { [number]: graph.Source } = setmetatable({}, { __mode = "v" }) :: any
	local followers: { [keyed.Rows]: boolean } = setmetatable({}, { __mode = "k" }) :: any
	local has_shifted = false

	local function items(): { any }
		whole.value = whole.value or fetch()
		return whole.value
	end

	local function getter(...: any): any
		local all, index = items(), ...
		if select("#", ...) == 0 then
			return graph.read(whole)
		elseif type(index) ~= "number" or index ~= index then
			refuse_write()
		end
		local cell = cells[index] or graph.cell(all[index])
		cells[index] = cell
		return graph.read_and_keep(cell)
	end

	keyed.feeds[getter] = function(rows: keyed.Rows): { any }
		followers[rows] = true
		graph.read(order)
		return items()
	end

	local copy = {}

	function copy.patched()
		graph.touch(whole)
		if has_shifted then
			has_shifted = false
			graph.touch(order)
			for index, cell in cells do
				reactive.assign(cell, items()[index])
			end
		end
	end

	function copy.replace(all: { any })
		whole.value, has_shifted = all, true
		copy.patched()
	end

	-- It holds a place until `set` fills it.
	function copy.insert(index: number)
		table.insert(items(), index, false)
		has_shifted = true
	end

	function copy.remove(index: number)
		table.remove(items(), index)
		has_shifted = true
	end

	function copy.set(index: number, item: any)
		local old = rawget(items(), index)
		rawset(items(), index, item)
		if cells[index] then
			reactive.assign(cells[index], item)
		end
		for rows in followers do
			has_shifted = has_shifted or not keyed.replace_item(rows, old, item)
		end
	end

	native.mark_getter(getter)
	return getter, copy
end

return feeds
