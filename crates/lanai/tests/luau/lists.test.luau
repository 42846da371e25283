local check = require("./check")
local equal, near, fails, shows = check.equal, check.near, check.fails, check.shows

local function numbers(count)
	local list = table.create(count)
	for i = 1, count do
		list[i] = i
	end
	return list
end

local function itself(item)
	return item
end

local function Log(items, props)
	return ui.column {
		ui.list { id = "list", items = items, key = itself, style = props,
			row = function(item) return ui.text { item(), h = 20 + item() % 3 * 10 } end,
		},
	}
end

test("any sequence of lists gives the right rows, each built once", function()
	local items, built, live = ui.state({}), {}, 0
	local screen = mount(ui.column {
		"first",
		ui.each(items, itself, function(item, index)
			built[item()] = (built[item()] or 0) + 1
			live += 1
			ui.cleanup(function() live -= 1 end)
			return { ui.text { index }, ui.text { item } }
		end),
		"last",
	})
	math.randomseed(7)
	for _ = 1, 150 do
		local before, pool, list, wanted = items(), numbers(8), {}, "first"
		for index = 1, math.random(0, 8) do
			list[index] = table.remove(pool, math.random(#pool))
			wanted ..= `,{index},{list[index]}`
		end
		table.clear(built)
		items(list)
		shows(screen, wanted .. ",last")
		equal(live, #list)
		for _, item in list do
			equal(built[item], if table.find(before, item) then nil else 1)
		end
	end
end)

test("a row that moves keeps its text and its focus", function()
	local items = ui.state({ "a", "b", "c" })
	local screen = mount(ui.column { ui.each(items, itself, function(item) return ui.input { id = item() } end) })
	screen:click("a")
	screen:type("one")
	items({ "c", "d", "a" })
	screen:type(" two")
	equal(screen:find("a").text, "one two")
	assert(screen:find("a").y > screen:find("d").y)
end)

test("a list with a duplicate key leaves the last good rows", function()
	local items = ui.state({ 1, 2 })
	local screen = mount(ui.column { ui.each(items, itself, itself) })
	items({ 3, 3 })
	fails("duplicate key '3'", screen.texts, screen)
	shows(screen, "1,2")
end)

test("a million rows mount a screenful, and jump to any index", function()
	local target = ui.state(nil)
	local screen = mount(Log(numbers(1000000), { scroll_to = target }), { w = 200, h = 300 })
	assert(#screen:texts() < 20 and screen:find("1").y == 0)
	target(765432)
	near(screen:find("765432").y, 0)
	assert(#screen:texts() < 20)
	screen:scroll("list", 1e9)
	near(screen:find("1000000").y, 270)
	screen:scroll("list", -1e9)
	near(screen:find("1").y, 0)
end)

test("rows of varying height move by exactly the distance scrolled", function()
	local screen = mount(Log(numbers(5000), { scroll_to = 2500 }), { w = 200, h = 300 })
	for step = 1, 60 do
		local texts, distance = screen:texts(), if step <= 30 then -47 else 61
		local middle = texts[#texts // 2]
		local before = screen:find(middle).y
		screen:scroll("list", distance)
		near(screen:find(middle).y, before - distance, 0.1)
	end
end)

test("a list that follows stays at the end until the user scrolls away", function()
	local items = ui.state(numbers(3))
	local screen = mount(Log(items, { follow = true }), { w = 200, h = 300 })
	items(numbers(99))
	near(screen:find("99").y, 280)
	screen:scroll("list", -50)
	items(numbers(120))
	near(screen:find("97").y, 260)
	screen:scroll("list", 1e6)
	items(numbers(150))
	near(screen:find("150").y, 280)
end)

test("items that are added above do not move what is in view", function()
	local items = ui.state(table.move(numbers(300), 101, 300, 1, {}))
	local screen = mount(Log(items), { w = 200, h = 300 })
	screen:scroll("list", 200)
	local before = screen:find("110").y
	items(numbers(300))
	near(screen:find("110").y, before)
	items({})
	shows(screen, "")
end)

test("a row off screen is disposed, unless it has focus, and arrows walk through them all", function()
	local screen = mount(ui.column {
		ui.list { id = "list", items = numbers(1000), key = itself, row = function(item) return ui.button { item() } end },
	}, { w = 200, h = 200 })
	screen:click("2")
	screen:scroll("list", 9000)
	assert(screen:find("2").focused and not screen:find("1"))
	screen:scroll("list", -9000)
	for _ = 1, 30 do
		screen:press("ArrowDown")
	end
	local reached = screen:find("32")
	assert(reached.focused and reached.y > 0 and reached.y + reached.h <= 200)
end)

local function thousand_buttons()
	local items = {}
	for n = 1, 1000 do items[n] = n end
	return ui.list { id = "list", grow = 1, items = items, key = tostring, row = function(n) return ui.button { `row {n()}` } end }
end

test("a long list leaves its neighbours their size", function()
	local screen = mount(ui.column { ui.row { id = "bar", h = 48 }, thousand_buttons() })
	check.equal(screen:find("bar").h, 48)
	check.near(screen:find("list").h, 552, 0.02)
end)

test("keys go on from a focused row that is scrolled out of sight", function()
	for key, wanted in { Tab = "row 21", ArrowDown = "row 21", ["Shift+Tab"] = "row 19" } do
		local screen = mount(thousand_buttons())
		screen:click("row 20")
		screen:scroll("list", 10000)
		screen:press(key)
		assert(screen:find(wanted).focused, key)
	end
end)

test("a list whose rows have no height shows the others, and comes to rest", function()
	for _, case in { { 50, 10 }, { 3000, 1000 }, { 3000, 7 }, { 200, 1000 } } do
		for _, follow in { false, true } do
			local count, every, built = case[1], case[2], 0
			local screen = mount(ui.list { id = "list", items = numbers(count), key = itself, follow = follow, row = function(item)
				built += 1
				return item() % every == 0 and ui.text { item(), h = 20 }
			end }, { w = 100, h = 200 })
			local last = count // every * every
			assert(last == 0 or screen:find(`{if follow then last else every}`))
			screen:scroll("list", 1e6)
			assert(last == 0 or screen:find(`{last}`))
			assert(built <= 3 * count)
			built = 0
			screen:advance(1)
			screen:resize(101, 200)
			equal(built, 0)
		end
	end
end)

-- Row 51 of 400 is a third out of view at the top.
local function after_change(change)
	local items = ui.state(numbers(400))
	local screen = mount(ui.list { id = "list", items = items, key = itself,
		row = function(item) return ui.text { item(), h = 30 } end }, { w = 100, h = 300 })
	screen:scroll("list", 1510)
	local changed = table.clone(items())
	items(change(changed) or changed)
	for _, text in screen:texts() do
		if screen:find(text).y > -30 then
			return `{text} at {math.round(screen:find(text).y)}`
		end
	end
	return nil
end

local function keeping(is_kept)
	return function(items)
		local kept = {}
		for _, item in items do
			if is_kept(item) then table.insert(kept, item) end
		end
		return kept
	end
end

test("the rows in view stay still when the top one is removed or moved away", function()
	equal(after_change(keeping(function(n) return n < 20 or n > 51 end)), "19 at -10")
	equal(after_change(function(items) table.insert(items, table.remove(items, 51)) end), "50 at -10")
	equal(after_change(function(items) table.insert(items, 1, table.remove(items, 51)) end), "50 at -10")
	equal(after_change(keeping(function(n) return n % 3 == 0 end)), "51 at -10")
end)

test("when all the rows in view are removed, those after them take their place", function()
	equal(after_change(keeping(function(n) return n < 20 or n > 90 end)), "91 at 0")
end)

test("a list that is sorted or replaced stays at its index", function()
	equal(after_change(function(items) table.sort(items, function(a, b) return a > b end) end), "350 at -10")
	equal(after_change(function(items) table.sort(items, function(a, b) return a % 2 * 1000 + a < b % 2 * 1000 + b end) end), "102 at -10")
	equal(after_change(function(items) for i in items do items[i] += 1000 end end), "1051 at -10")
end)

test("items that are added above do not move a list that is at its end", function()
	local items = ui.state(table.move(numbers(300), 101, 300, 1, {}))
	local screen = mount(Log(items), { w = 200, h = 300 })
	screen:scroll("list", 1e6)
	items(numbers(300))
	near(screen:find("300").y, 280)
end)

test("End, Home and the page keys take focus with them", function()
	local screen = mount(thousand_buttons())
	screen:click("row 5")
	for _, step in { { "End", 1000 }, { "ArrowUp", 999 }, { "End", 1000 }, { "Home", 1 } } do
		screen:press(step[1])
		assert(screen:find(`row {step[2]}`).focused, step[1])
	end
	local pitch = screen:find("row 2").y - screen:find("row 1").y
	screen:press("PageDown")
	assert(screen:find(`row {1 + math.round(540 / pitch)}`).focused)
end)

test("a hidden list mounts no more rows, and keeps its length", function()
	local hidden, items, built, length = ui.state(false), {}, 0, 0
	for n = 1, 500 do
		items[n] = { n = n }
	end
	local screen = mount(ui.column { hidden = hidden, ui.list { id = "list", items = items, key = "n",
		on_scroll = function(_, _, _, most) length = most end,
		row = function() built += 1 return ui.row { h = 42 } end,
	} })
	hidden(true)
	screen:advance(1)
	hidden(false)
	screen:scroll("list", 1)
	assert(built < 30 and length == 500 * 42 - 600, `{built} rows, {length}`)
end)

local function Numbered(items, props)
	local all = { id = "list", items = items, key = itself, row = function(item) return ui.text { item, h = 30 } end }
	for name, value in props or {} do
		all[name] = value
	end
	return mount(ui.list(all), { w = 300, h = 300 })
end

test("a list shows its start once that is cut away in place, past the view, or once it is emptied and filled", function()
	local items = ui.state(numbers(400))
	local screen = Numbered(items)
	screen:scroll("list", 1510)
	for _ = 1, 100 do
		table.remove(items(), 1)
	end
	items(items())
	near(screen:find("101").y, 0)
	screen:scroll("list", 1510)
	items({})
	screen:advance(0)
	items(numbers(400))
	near(screen:find("1").y, 0)
end)

test("a list follows again once it is scrolled to its last index", function()
	local items = ui.state(numbers(100))
	local screen = Numbered(items, { follow = true })
	screen:scroll("list", -900)
	ui.scroll_to("list", { index = 100 })
	screen:advance(0)
	items(numbers(150))
	near(screen:find("150").y, 270)
end)

test("a row that is scrolled to, or clicked in a test, is clear of a header and its padding", function()
	local log = check.log()
	local screen = Numbered(numbers(100), { p = 10, header = ui.text { "Head", h = 40, on_click = log.of("head") } })
	ui.scroll_to("list", { index = 50 })
	near(screen:find("50").y, 50)
	screen:click("49")
	log.was("")
end)
