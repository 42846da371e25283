--!strict
-- What Rust gives to these modules (src/kernel/natives/), as their third argument.

-- A mounted node.
export type Id = number
-- The Luau values of a subtree, and what is left to do for it: see mount.luau.
type Values = { any }
type Jobs = { number }
export type Constructor = (props: { [any]: any }) -> any

export type Native = {
	-- Where constructors read the context that a node with functions remembers.
	current: any,
	elements: { [string]: Constructor },
	region: (fill: (Id) -> (), props: { [any]: any }?) -> any,

	mount: (child: any, key: number, parent: Id, before: Id?) -> (Id, Values?, Jobs?),
	-- Takes a table like a row's, and lays it under a control.
	apply_skin: (props: { [any]: any }, key: number, Id) -> (Values?, Jobs?),
	move: (Id, before: Id?) -> (),
	remove: (Id) -> (),
	check: (Id, prop: string, value: any) -> (),
	fail: (Id, message: string) -> never,
	prop_name: (number) -> string,
	element_name: (number) -> string,
	-- Says that every closure of this one's function is a getter, or a state.
	mark_getter: (sample: any, is_state: boolean?) -> (),
	is_state: (any) -> boolean,

	-- Ends the run of a prop, and starts the next: gives its mount, or 0, and the places of its function and context.
	-- The mount is negative if the prop has never run, or has an observer.
	next_prop: (first_read: any, ...any) -> (number, number, number),
	abandon_prop: (first_read: any) -> (),
	note_read: (state: number) -> (),
	-- Says that the running prop has an observer. Gives its node and slot, and its mount and place among those values.
	observe_prop: () -> (Id, number, number, number),
	wake_prop: (Id, slot: number) -> (),
	wake_readers: (state: number) -> boolean,

	-- The number of the click, key or the like that is being handled.
	present_input: () -> number?,
	listener: (Id, event: string, inclusive: boolean) -> (Id?, number, number, number),
	size: (Id) -> (number, number),
	is_rtl: (Id) -> boolean,
	content_size: (Id) -> (number, number),
	set_text: (Id, text: string) -> (),
	configure_input: (Id, placeholder: string, multiline: boolean, password: boolean) -> (),

	animation: (kind: string, target: any, options: any) -> any,
	retarget: (animation: any, target: any) -> (),
	sample: (animation: any) -> (any, boolean),
	-- Has the running prop follow it, if it can.
	follow: (animation: any) -> boolean,
	stop: (animation: any) -> (),

	host_theme: () -> any,
	check_theme: (any) -> (),
	register_tokens: ({ [string]: () -> any }) -> (),
	palette: (theme: any) -> any,
	-- With no palette, the host's.
	set_palette: (palette: any, theme: any) -> (),
	adopt_theme: (Id, theme: any) -> (),
}

return (select(3, ...)) :: Native
