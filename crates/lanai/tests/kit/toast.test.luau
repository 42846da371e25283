--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local function start(style: any): (Screen, (any) -> ())
	local notify, toasts = kit.toast { style = style }
	return mount(ui.column { align = "start", ui.button { "Work", autofocus = true }, toasts }), notify
end

local function pass(screen: Screen, seconds: number)
	screen:advance(seconds)
	screen:advance(0.5)
end

test("a message shows at the foot, takes no focus, and goes by itself", function()
	local screen, notify = start()
	notify("Saved")
	pass(screen, 4)
	assert(expect.box(screen, "Saved").y > 500)
	expect.focus(screen, "Work")
	pass(screen, 1)
	assert(not screen:find("Saved"))
end)

test("it stays while the pointer is on it, and a click removes it", function()
	local screen, notify = start()
	notify("Saved")
	screen:hover("Saved")
	pass(screen, 60)
	screen:click("Saved")
	pass(screen, 0)
	assert(not screen:find("Saved"))
end)

test("Tab reaches its action, which holds it, and Enter or Escape ends it", function()
	for key, wanted in { Enter = 1, Escape = 0 } :: { [string]: any } do
		local screen, notify = start()
		local undone = 0
		notify { "Deleted", action = "Undo", on_click = function() undone += 1 end }
		screen:press("Tab")
		pass(screen, 60)
		expect.focus(screen, "Undo")
		screen:press(key)
		pass(screen, 0)
		assert(undone == wanted and not screen:find("Deleted"))
	end
end)

test("offset lifts the messages clear of what is at the foot", function()
	local notify, toasts = kit.toast { id = "toasts", offset = 100 }
	local screen = mount(ui.column { toasts })
	notify("Saved")
	local box = expect.box(screen, "toasts")
	expect.equal(box.y + box.h, 500)
end)

test("a fifth message pushes the first out", function()
	local screen, notify = start()
	for n = 1, 5 do
		notify(`{n}`)
	end
	pass(screen, 0)
	expect.equal(table.concat(screen:texts(), ","), "Work,2,3,4,5")
end)

test("a screen reader is told of a status, or of an alert if it is a danger", function()
	for role, danger in { status = false, alert = true } :: { [string]: any } do
		local screen, notify = start({ id = "card" })
		notify { "News", danger = danger }
		expect.told(screen, "card", { role = role })
	end
end)
