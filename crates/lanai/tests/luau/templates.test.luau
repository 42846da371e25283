local check = require("./check")
local equal, fails, shows = check.equal, check.fails, check.shows

test("nodes from one call site keep their own handlers, ids and live props", function()
	local log, rows = check.log(), {}
	for i = 1, 3 do
		rows[i] = ui.row { id = `row {i}`, h = function() return 10 * i end, style = { on_click = log.of(i) }, function() return i end }
	end
	local screen = mount(ui.column { rows })
	screen:click("row 3")
	screen:click("row 1")
	log.was("3,1")
	shows(screen, "1,2,3")
	equal(screen:find("row 2").h, 20)
end)

test("a node is unchanged by what happens to its table afterwards", function()
	local log = check.log()
	local props = { id = "box", w = 10, h = 10, style = { w = 20 }, on_click = log.of("first") }
	local first = ui.row(props)
	props.id, props.style.w, props.on_click = "other", 30, log.of("second")
	local screen = mount(ui.row { first, ui.row(props) })
	screen:click("box")
	log.was("first")
	equal(screen:find("box").w, 20)
	equal(screen:find("other").w, 30)
end)

test("one call site can give a token, another token, a function and a value", function()
	local rows = {}
	for i, width in { ui.theme.radius, function() return 9 end, 11, ui.theme.radius } do
		rows[i] = ui.row { id = tostring(i), w = width }
	end
	local screen = mount(ui.row { rows })
	for i, width in { 6, 9, 11, 6 } do
		equal(screen:find(tostring(i)).w, width)
	end
	fails("bad value for 'w'", mount, ui.row { w = ui.theme.accent })
end)

test("a wrong value is refused each time, though its call site is known", function()
	local function make(shadow, id) return ui.row { shadow = shadow, id = id } end
	local kept = make({ blur = 1 }, "a")
	fails("bad 'blur'", make, { blur = -1 }, "a")
	fails("bad value for 'id'", make, { blur = 1 }, string.rep("a", 5000))
	mount(kept)
end)

test("a token follows the theme that its node was made under, wherever that is mounted", function()
	local radius, escaped = ui.state(20), nil
	ui.theme:provide(function() return { radius = radius() } end, function()
		escaped = ui.row { id = "escaped", w = ui.theme.radius, ui.row { id = "live", style = function() return { w = ui.theme.radius, shrink = 0 } end } }
	end)
	radius(30)
	local screen = mount(ui.row { escaped, ui.row { id = "outside", w = ui.theme.radius } })
	equal(screen:find("escaped").w, 30)
	radius(40)
	equal(screen:find("escaped").w, 40)
	equal(screen:find("live").w, 40)
	equal(screen:find("outside").w, 6)
end)

test("a theme's font reaches texts and controls, and a theme with none leaves the font alone", function()
	local function width(build) return mount(function() return ui.row { build() } end):find("iiii").w end
	local function button() return ui.button { "iiii" } end
	local mono = width(function() return ui.row { font = "monospace", button() } end)
	assert(mono > width(button))
	equal(width(function() return ui.theme:provide({ font = "monospace" }, button) end), mono)
	equal(width(function() return ui.row { font = "monospace", ui.theme:provide(ui.themes.dark, button) } end), mono)
end)

test("a live prop follows only what it read last time, states and memos alike", function()
	local which, a, b, c, log = ui.state(1), ui.state(1), ui.state(1), ui.state(1), check.log()
	local odd = ui.memo(function() return c() % 2 end)
	mount(ui.text { function()
		log("run")
		return if which() == 1 then a() + b() elseif which() == 2 then odd() else 0
	end })
	b(2)
	log.was("run,run")
	which(2)
	a(2)
	c(3)
	log.was("run")
	c(4)
	log.was("run")
	which(3)
	c(5)
	b(3)
	log.was("run")
end)

test("what a live prop makes ends before it runs again, and with its node", function()
	local open, n, log = ui.state(true), ui.state(1), check.log()
	local function label(name)
		return ui.text { function() ui.cleanup(log.of(`{name} {n()}`)) end }
	end
	mount(ui.row { ui.show(open, function() return label("a") end), ui.text { n }, label("b") })
	n(2)
	open(false)
	log.was("b 1,a 1,a 2")
end)

test("a live prop that fails does not keep the others from running, and runs again", function()
	local n = ui.state(1)
	local screen = mount(ui.row { ui.text { function() assert(n() ~= 2, "two") return n() end }, ui.text { n } })
	n(2)
	fails("two", screen.texts, screen)
	shows(screen, "1,2")
	n(3)
	shows(screen, "3,3")
end)

test("a selector wakes only the readers of the old key and the new", function()
	local chosen, log, rows = ui.state(2), check.log(), {}
	local is = ui.selector(chosen)
	for i = 1, 5 do
		rows[i] = ui.text { function() log(i) return if is(i) then "x" else "-" end }
	end
	local screen = mount(ui.row { rows })
	log.was("1,2,3,4,5")
	chosen(4)
	log.was("2,4")
	shows(screen, "-,-,-,x,-")
	chosen(nil)
	log.was("4")
	ui.batch(function()
		chosen(1)
		assert(is(1) and not is(nil))
	end)
	shows(screen, "x,-,-,-,-")
end)

test("keyed rows are in their items' order after any change, and each is built once", function()
	for seed = 1, 12 do
		math.randomseed(seed)
		local items, built, next_id = ui.state({}), {}, 0
		local screen = mount(ui.row { ui.each(items, "id", function(item, index)
			assert(not built[item().id], "built twice")
			built[item().id] = true
			return ui.text { function() return `{item().id}{item().mark}@{index()}` end }
		end) })
		for _ = 1, 25 do
			local list = table.clone(items())
			for _ = 1, math.random(3) do
				local change, at, to = math.random(7), math.random(#list + 1), math.random(#list + 1)
				if change <= 2 or at > #list then
					for _ = 1, math.random(4) do
						next_id += 1
						table.insert(list, at, { id = next_id, mark = "" })
					end
				elseif change == 3 then
					for _ = 1, math.min(math.random(3), #list - at + 1) do
						table.remove(list, at)
					end
				elseif change == 4 then
					list[at] = { id = list[at].id, mark = list[at].mark .. "!" }
				elseif change == 5 then
					local moved = table.remove(list, at)
					table.insert(list, math.min(to, #list + 1), moved)
				elseif change == 6 then
					for _ = 1, at do
						table.insert(list, table.remove(list, 1))
					end
				else
					items({ { id = "new" }, list[at], list[at] })
					fails("duplicate key", screen.texts, screen)
				end
			end
			items(list)
			local wanted = {}
			for index, item in list do
				wanted[index] = `{item.id}{item.mark}@{index}`
			end
			shows(screen, table.concat(wanted, ","))
		end
	end
end)
