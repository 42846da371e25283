--!strict
-- What Rust gives to these modules (src/kernel/natives/), as their third argument.

-- A mounted node.
export type Id = number
-- What is left to do for freshly mounted nodes, five entries a job: see mount.luau.
export type Jobs = { any }
export type Constructor = (props: { [any]: any }) -> any

export type Native = {
	-- Where constructors read the context that a node with functions remembers.
	current: any,
	elements: { [string]: Constructor },
	-- Like a row, but only ever laid under a control, and with the props that skins alone may use.
	skin: Constructor,
	region: (fill: (Id) -> (), props: { [any]: any }?) -> any,

	mount: (child: any, parent: Id, before: Id?) -> (Id, Jobs?),
	dress: (Id, skin: any) -> Jobs?,
	move: (Id, before: Id?) -> (),
	remove: (Id) -> (),
	set: (Id, slot: number, value: any, source: any) -> (),
	check: (Id, prop: string, value: any) -> (),
	fail: (Id, message: string) -> never,
	is_state: (any) -> boolean,

	listener: (Id, event: string, inclusive: boolean) -> (number?, Id),
	size: (Id) -> (number, number),
	set_text: (Id, text: string) -> (),
	configure_input: (Id, placeholder: string, multiline: boolean, password: boolean) -> (),

	animation: (kind: string, target: any, options: any) -> any,
	retarget: (animation: any, target: any) -> (),
	sample: (animation: any) -> (any, boolean),
	follow: (Id, slot: number, animation: any) -> boolean,
	stop: (animation: any) -> (),

	host_theme: () -> any,
	check_theme: (any) -> (),
	adopt_theme: (Id, theme: any) -> (),
}

return (select(3, ...)) :: Native
