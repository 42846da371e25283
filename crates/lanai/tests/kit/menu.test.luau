--!strict
local expect = require("./expect")
local kit = require("@lanai/kit")

local function start(direction: any): (Screen, () -> string, { string })
	local ran = {}
	local function item(label: string, more: any): any
		more.label, more.on_click = label, function() table.insert(ran, label) end
		return more
	end
	local screen = mount(ui.row { direction = direction, align = "start",
		kit.menu { "File", items = {
			item("New", { shortcut = "Ctrl+N" }),
			item("Print", { shortcut = "Ctrl+P", disabled = true }),
			{ label = "Recent", items = { item("One", { shortcut = "Ctrl+1" }), item("Two", {}) } },
			"-",
			item("Wrap", { checked = ui.state(false) }),
			item("Rename", {}),
		} :: { any } },
		ui.button { "After" },
	})
	return screen, expect.focus_among(screen, { "New", "Recent", "One", "Two", "Wrap", "Rename", "File", "After" }), ran
end

test("Enter, Space and Down open it at the first item, Up at the last, and Escape goes back", function()
	local screen, focus = start()
	screen:press("Tab")
	for key, item in { Enter = "New", Space = "New", Down = "New", Up = "Rename" } :: { [string]: any } do
		expect.keys(screen, focus, { key, item, "Escape", "File" })
	end
end)

test("the arrows wrap and pass what is disabled, and Home and End go to the ends", function()
	local screen, focus = start()
	expect.keys(screen, focus, { "Tab", "File", "Down", "New", "Down", "Recent", "Down", "Wrap", "End", "Rename", "Down", "New" })
	expect.keys(screen, focus, { "Up", "Rename", "Home", "New", "Left", "New", "Right", "New" })
end)

test("letters find an item", function()
	local screen, focus = start()
	screen:click("File")
	expect.keys(screen, focus, { "r", "Recent", "r", "Rename" })
	screen:advance(2)
	expect.keys(screen, focus, { "r", "Recent", "e", "Recent", "n", "Rename" })
end)

test("Right, Enter and Space open a submenu, and Left and Escape close only that", function()
	local screen, focus = start()
	expect.keys(screen, focus, { "Tab", "File", "Down", "New", "Down", "Recent" })
	expect.keys(screen, focus, { "Right", "One", "Down", "Two", "Left", "Recent", "Enter", "One", "Escape", "Recent", "Space", "One" })
end)

test("Enter runs an item, closes every menu and gives focus back", function()
	local screen, focus, ran = start()
	expect.keys(screen, focus, { "Tab", "File", "Down", "New", "Down", "Recent", "Right", "One", "Enter", "File" })
	assert(table.concat(ran) == "One" and not screen:find("New"))
end)

test("Tab closes it and goes on", function()
	local screen, focus = start()
	expect.keys(screen, focus, { "Tab", "File", "Down", "New", "Down", "Recent", "Right", "One", "Tab", "After" })
	assert(not screen:find("New"))
end)

test("right to left, a submenu opens to the left", function()
	local screen, focus = start("rtl")
	expect.keys(screen, focus, { "Tab", "File", "Down", "New", "Down", "Recent", "Left", "One" })
	assert(expect.box(screen, "One").x < expect.box(screen, "Recent").x)
	expect.keys(screen, focus, { "Right", "Recent" })
end)

test("the pointer opens a submenu by resting, and can cross another item on its way", function()
	local screen, _, ran = start()
	screen:click("File")
	screen:hover("Recent")
	screen:advance(0.3)
	screen:hover("Wrap")
	screen:hover("Two")
	screen:advance(1)
	screen:click("Two")
	assert(table.concat(ran) == "Two" and not screen:find("New"))
end)

test("a press outside closes it", function()
	local screen = start()
	screen:click("File")
	screen:click({ x = 700, y = 500 })
	assert(not screen:find("New"))
end)

test("shortcuts work while it is shut, but for a disabled item's", function()
	local screen, _, ran = start()
	for _, key in { "Ctrl+N", "Ctrl+P", "Ctrl+1" } do
		screen:press(key)
	end
	expect.equal(table.concat(ran, ","), "New,One")
end)

test("a pad works it, and passes by while it is shut", function()
	local screen, focus, ran = start()
	screen:press("Tab")
	expect.pad(screen, "Down")
	expect.equal(focus(), "File")
	expect.pad(screen, "South", "Down", "Right", "East", "Right", "Down", "South")
	expect.equal(table.concat(ran), "Two")
end)

test("a screen reader is told of items, ticks, shortcuts and submenus", function()
	local screen = start()
	expect.told(screen, "File", { role = "button", expanded = false })
	screen:click("File")
	expect.told(screen, "File", { expanded = true })
	expect.told(screen, "New", { role = "menuitem", label = "New", description = "Ctrl+N" })
	expect.told(screen, "Recent", { role = "menuitem", expanded = false })
	expect.told(screen, "Wrap", { role = "menuitemcheckbox", checked = false })
	screen:click("Wrap")
	screen:click("File")
	expect.told(screen, "Wrap", { checked = true })
end)
