local check = require("./check")
local equal, fails, shows = check.equal, check.fails, check.shows

test("an equal write does nothing, unless it is a table", function()
	local value, log, list = ui.state(1), check.log(), {}
	ui.effect(function() log(type(value())) end)
	for _, write in { 1, 0 / 0, 0 / 0, list, list } do
		value(write)
	end
	value(nil)
	value(nil)
	log.was("number,number,table,table,nil")
end)

test("a memo is lazy, cached, and wakes readers only when it differs", function()
	local n, log = ui.state(1), check.log()
	local odd = ui.memo(function() log("memo") return n() % 2 == 1 end)
	n(3)
	log.was("")
	ui.effect(function() log(odd()) end)
	odd()
	n(5)
	n(6)
	log.was("memo,true,memo,memo,false")
end)

test("an effect follows only what it read last time", function()
	local which, a, b, log = ui.state(true), ui.state("a"), ui.state("b"), check.log()
	ui.effect(function() log(if which() then a() else ui.untrack(b)) end)
	which(false)
	a("A")
	b("B")
	log.was("a,b")
end)

test("a batch and a handler each run effects once, at their end", function()
	local a, b, log = ui.state(0), ui.state(0), check.log()
	local function bump()
		a(a() + 1)
		b(b() + 1)
		log("written")
	end
	ui.effect(function() log(a() + b()) end)
	ui.batch(bump)
	mount(ui.button { "Go", on_click = bump }):click("Go")
	log.was("0,written,2,written,4")
end)

test("a batch that fails still runs its effects, and is over", function()
	local n, log = ui.state(0), check.log()
	ui.effect(function() log(n()) end)
	fails("oops", ui.batch, function() n(1) error("oops") end)
	n(2)
	log.was("0,1,2")
end)

test("a handler that waits ends its batch", function()
	local step = ui.state("idle")
	local screen = mount(ui.button { step, id = "go", on_click = function() step("busy") task.wait(1) step("done") end })
	screen:click("go")
	shows(screen, "busy")
	screen:advance(1)
	shows(screen, "done")
end)

test("cleanups run once, before the next run, inner first", function()
	local n, log = ui.state(1), check.log()
	ui.effect(function()
		local seen = n()
		ui.cleanup(log.of(`outer {seen}`))
		ui.effect(function() ui.cleanup(log.of(`inner {seen}`)) end)
	end)
	n(2)
	log.was("inner 1,outer 1")
end)

test("effects that keep waking each other are stopped and named", function()
	local a, b = ui.state(0), ui.state(0)
	local function ping() b(a() + 1) end
	local function pong() a(b() + 1) end
	fails("'ping'.*'pong'", mount, function()
		ui.effect(ping)
		ui.effect(pong)
		return ui.row {}
	end)
end)

test("a long chain of memos and a deep nest of branches need no deep stack", function()
	local source = ui.state(0)
	local last = source
	for _ = 1, 1000 do
		local before = last
		last = ui.memo(function() return before() + 1 end)
	end
	local function nest(depth)
		return if depth == 0 then ui.text { last } else ui.show(true, function() return nest(depth - 1) end)
	end
	local screen = mount(function() return ui.column { nest(120) } end)
	source(5)
	shows(screen, "1005")
end)

test("a branch never sees the value that hid it", function()
	local user = ui.state({ name = "one" })
	local screen = mount(ui.row { ui.show(user, function() return ui.text { function() return user().name end } end, function() return "none" end) })
	user(nil)
	shows(screen, "none")
	user({ name = "two" })
	shows(screen, "two")
end)

test("a branch is built only when the truthiness changes", function()
	local when, log = ui.state(1), check.log()
	mount(ui.row { ui.show(when, function() log("built") when() ui.cleanup(log.of("gone")) return "yes" end) })
	when(2)
	when(false)
	when(nil)
	log.was("built,gone")
end)

test("removing a branch ends its effects and tasks, and fires no handler", function()
	local open, n, log = ui.state(true), ui.state(0), check.log()
	local screen = mount(ui.row {
		ui.show(open, function()
			ui.effect(function() log(n()) end)
			task.delay(1, log.of("timer"))
			return ui.button { "Go", on_blur = log.of("blur"), on_click = function() task.wait(1) log("handler") end }
		end),
	})
	screen:click("Go")
	open(false)
	n(1)
	screen:advance(5)
	log.was("0")
end)

test("a context reaches branches and handlers that run later", function()
	local name, open, log = ui.context("default"), ui.state(false), check.log()
	local screen = mount(function()
		return ui.column {
			name:provide("given", function()
				return ui.show(open, function() return ui.button { name(), on_click = function() log(name()) end } end)
			end),
			ui.text { function() return name() end },
		}
	end)
	open(true)
	shows(screen, "given,default")
	screen:click("given")
	log.was("given")
end)

test("a boundary shows its fallback for an error in a builder, a live prop or a handler", function()
	local fault = ui.state("builder")
	local function risk(place) return if ui.untrack(fault) == place then error(`in {place}`, 0) else place end
	local screen = mount(ui.column {
		"outside",
		ui.boundary(function()
			risk("builder")
			return ui.button { function() fault() return risk("prop") end, on_click = function() risk("handler") end }
		end, function(message, retry)
			return ui.button { string.match(message, "in %a+$"), id = "retry", on_click = retry }
		end),
	})
	shows(screen, "outside,in builder")
	fault("handler")
	screen:click("retry")
	screen:click("prop")
	shows(screen, "outside,in handler")
	screen:click("retry")
	fault("prop")
	shows(screen, "outside,in prop")
end)

test("a node can be mounted twice, and again", function()
	local n, open = ui.state(1), ui.state(true)
	local shared = ui.row { n }
	local screen = mount(ui.column { shared, ui.show(open, function() return shared end) })
	open(false)
	n(2)
	open(true)
	shows(screen, "2,2")
end)

test("a live prop that gives nil is unset", function()
	local width = ui.state(50)
	local screen = mount(ui.column { ui.row { id = "box", w = width, h = 10 } }, { w = 300, h = 100 })
	equal(screen:find("box").w, 50)
	width(nil)
	equal(screen:find("box").w, 300)
end)

test("the graph agrees with working everything out again", function()
	for seed = 1, 40 do
		math.randomseed(seed)
		local values, states, getters, formulas, seen, runs = {}, {}, {}, {}, {}, {}
		local function truth(index)
			return if formulas[index] then formulas[index](truth) else values[index]
		end
		local function read(index)
			return getters[index]()
		end
		local function formula(below)
			local a, b, c, modulus = math.random(below), math.random(below), math.random(below), math.random(2, 9)
			return function(get) return (if get(a) % 2 == 0 then get(b) else get(c) + get(a)) % modulus end
		end
		for index = 1, 4 do
			values[index], states[index] = index, ui.state(index)
			getters[index] = states[index]
		end
		for index = 5, 14 do
			formulas[index] = formula(index - 1)
			getters[index] = ui.memo(function() runs[index] = (runs[index] or 0) + 1 return formulas[index](read) end)
		end
		for index = 15, 18 do
			formulas[index] = formula(14)
			ui.effect(function()
				runs[index] = (runs[index] or 0) + 1
				seen[index] = formulas[index](read)
				equal(seen[index], truth(index))
			end)
		end
		for _ = 1, 25 do
			table.clear(runs)
			ui.batch(function()
				for _ = 1, math.random(3) do
					local index = math.random(4)
					values[index] = math.random(6)
					states[index](values[index])
				end
			end)
			local probed = math.random(5, 14)
			equal(read(probed), truth(probed))
			for index = 5, 18 do
				assert((runs[index] or 0) <= 1 and (index < 15 or seen[index] == truth(index)), `seed {seed}, node {index}`)
			end
		end
	end
end)

test("a live prop goes on hearing of a selector after a collection", function()
	local chosen = ui.state(1)
	local is = ui.selector(chosen)
	local screen = mount(ui.text { function() return if is(2) then "yes" else "no" end })
	local witness = setmetatable({}, { __mode = "v" })
	for _ = 1, 2 do
		witness[1] = {}
		while witness[1] do
			table.create(1000)
		end
	end
	chosen(2)
	check.shows(screen, "yes")
end)
