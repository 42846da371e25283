--!strict
-- A game's inventory. Drag an item to a slot, or with keys or a gamepad, press one slot and then another.

type Item = { name: string, kind: string, color: string, icon: string, power: number }
type Slot = { name: string, takes: string?, item: State<Item?> }

local SWORD = "M33 5 L35 7 L34 12 L20 26 L24 30 L22 32 L17 27 L9 35 L5 31 L13 23 L8 18 L10 16 L14 20 L28 6 Z"
local SHIELD = "M20 4 L34 9 C34 23 29 32 20 37 C11 32 6 23 6 9 Z"
local FLASK = "M15 4 H25 V8 H23 V15 C38 21 33 36 20 36 C7 36 2 21 17 15 V8 H15 Z"
local GEM = "M11 8 H29 L37 17 L20 35 L3 17 Z"
local LOOT: { Item } = {
	{ name = "Iron sword", kind = "Weapon", color = "#c3ccd9", icon = SWORD, power = 12 },
	{ name = "Ember blade", kind = "Weapon", color = "#ff8a4c", icon = SWORD, power = 31 },
	{ name = "Oak shield", kind = "Shield", color = "#c79a5b", icon = SHIELD, power = 9 },
	{ name = "Healing flask", kind = "Potion", color = "#f2607d", icon = FLASK, power = 0 },
	{ name = "Mana flask", kind = "Potion", color = "#5b9df8", icon = FLASK, power = 0 },
	{ name = "Jade charm", kind = "Charm", color = "#46d39a", icon = GEM, power = 5 },
}

local function fits(slot: Slot, item: Item?): boolean
	return item == nil or slot.takes == nil or slot.takes == item.kind
end

local function swap(from: Slot, to: Slot)
	local moved, displaced = from.item(), to.item()
	if fits(to, moved) and fits(from, displaced) then
		from.item(displaced)
		to.item(moved)
	end
end

local function Icon(slot: Slot)
	return ui.canvas { w = 40, h = 40,
		paths = function(): { Path }
			local item = slot.item()
			return if item then { { d = item.icon, fill = item.color } } else {}
		end,
	}
end

local function SlotBox(slot: Slot, held: State<Slot?>)
	local carried, x, y, hovered = ui.state(false), ui.state(0), ui.state(0), ui.state(false)
	local function name(): string
		local item = slot.item()
		return if item then item.name else ""
	end
	return ui.row { id = slot.name, label = function() return `{slot.name}: {name()}` end,
		w = 64, h = 64, align = "center", justify = "center", rounded = 10, border = 2, bg = ui.theme.background,
		border_color = function() return if held() == slot then ui.theme().accent else ui.theme().border end,
		cursor = "grab", hovered = { bg = ui.theme.control },
		drag = slot,
		on_drop = function(from: Slot) swap(from, slot) end,
		on_hover = hovered,
		on_drag = function(at_x: number, at_y: number, _dx: number, _dy: number, phase: DragPhase)
			carried(phase ~= "end")
			x(at_x - 32)
			y(at_y - 32)
		end,
		on_click = function()
			local from = held()
			held(if from or not slot.item() then nil else slot)
			if from then
				swap(from, slot)
			end
		end,
		ui.show(slot.item, function() return Icon(slot) end, function()
			return ui.text { slot.takes, text_size = 11, color = ui.theme.muted }
		end),
		ui.show(carried, function()
			return ui.overlay { mt = -62, p = 12, bg = "#fff2", pointer = false, translate_x = x, translate_y = y, Icon(slot) }
		end),
		ui.show(function() return hovered() and slot.item() and not carried() end, function()
			return ui.overlay { name, side = "top", role = "tooltip", m = 6, px = 10, py = 6, bg = ui.theme.control, pointer = false }
		end),
	}
end

local function Inventory()
	local held: State<Slot?> = ui.state(nil :: Slot?)
	local worn: { Slot }, equipment, bag = {}, {}, {}
	for index, kind in { "Weapon", "Shield", "Charm" } do
		worn[index] = { name = kind, takes = kind, item = ui.state(nil :: Item?, kind) }
		equipment[index] = SlotBox(worn[index], held)
	end
	for index = 1, 18 do
		bag[index] = SlotBox({ name = `Bag {index}`, item = ui.state(LOOT[index] :: Item?, `bag {index}`) }, held)
	end
	local power = ui.spring(function()
		local total = 10
		for _, slot in worn do
			local item = slot.item()
			total += if item then item.power else 0
		end
		return total
	end)
	return ui.column { align = "center", justify = "center", bg = { kind = "radial", stops = { "#27304a", "#0d1117" } },
		ui.column { p = 24, gap = 18, rounded = 18, border = 1, border_color = ui.theme.border, bg = ui.theme.surface,
			ui.row { gap = 12, align = "center",
				ui.text { "Inventory", text_size = 22, weight = 700, grow = 1, role = "heading" },
				ui.text { function() return `Power {math.round(power())}` end, color = ui.theme.muted },
				ui.progress { label = "Power", value = power, max = 60 },
			},
			ui.row { gap = 28, ui.column { gap = 8, equipment }, ui.grid { gap = 8, columns = table.create(6, 64), bag } },
		},
	}
end

return function()
	return ui.theme:provide(ui.themes.dark, Inventory)
end
