--- An immutable description of a part of the interface. It can be kept, and mounted any number of times.
declare extern type Node with
end

--- A fixed value, or a function that runs again when state that it read changes. `nil` unsets the prop.
export type Live<T> = T | () -> T?

--- Call it with nothing to read it, and with a value to write it.
export type State<T> = (...T) -> T

--- An array entry of a node. Text and numbers are shown, a function is live text, and `false` is skipped.
export type Child = Node | string | number | false | nil | (() -> (string | number | false)?) | { Child } | { Node }

--- Logical pixels, or a string such as `"50%"` or `"auto"`.
export type Length = number | string

--- Any CSS colour, such as `"#1b2230"`, `"teal"` or `"rgb(0 0 0 / 50%)"`, or `"currentColor"` for the colour of the text.
export type Color = string

--- Colours that blend across a box or a path.
export type Gradient = {
	--- By default linear.
	kind: ("linear" | "radial" | "conic")?,
	--- The direction in degrees, clockwise from upwards. By default 180, or 0 if conic.
	angle: number?,
	--- Two or more, each a colour or `{ color = …, offset = … }`. Those with no offset, which is from 0 to 1, are spread evenly.
	stops: { any },
	[number]: never,
}

--- A shadow around a box, or an array of them.
export type Shadow = {
	--- How far it is moved to the right.
	x: number?,
	--- How far it is moved down.
	y: number?,
	--- The width of its soft edge.
	blur: number?,
	--- How much larger than the box it is.
	spread: number?,
	--- By default a quarter black.
	color: Color?,
	--- Falls inside the box instead.
	inset: boolean?,
	[number]: Shadow,
}

--- A gradient, with `stops`, or an image, with `src`. They are one type, since the checker cannot choose between two.
export type Background = {
	--- As in `Gradient`.
	kind: ("linear" | "radial" | "conic")?,
	--- As in `Gradient`.
	angle: number?,
	--- As in `Gradient`.
	read stops: { any }?,
	--- As on `ui.image`.
	read src: string?,
	--- As on `ui.image`.
	read fit: ("fill" | "contain" | "cover")?,
	--- As on `ui.image`.
	read source: ({ x: number, y: number, w: number, h: number } | { number })?,
	--- As on `ui.image`.
	read slice: (number | { number })?,
	--- As on `ui.image`.
	read tint: Color?,
	--- As on `ui.image`.
	read smooth: boolean?,
	[number]: never,
}

--- One shape on a canvas.
export type Path = {
	--- SVG path data, such as `"M0 0 L9 9"`.
	d: string,
	--- What the inside is painted with. By default nothing.
	fill: (Color | Gradient)?,
	--- What counts as inside. By default nonzero.
	fill_rule: ("nonzero" | "evenodd")?,
	--- What the outline is painted with. By default nothing.
	stroke: (Color | Gradient)?,
	--- By default 1.
	stroke_width: number?,
	--- The shape of the outline's ends. By default butt.
	stroke_linecap: ("butt" | "round" | "square")?,
	--- The shape of the outline's corners. By default miter.
	stroke_linejoin: ("miter" | "round" | "bevel")?,
	--- The lengths of dashes and of the gaps between them, in turn.
	stroke_dasharray: { number }?,
	--- How far into the dashes the outline starts.
	stroke_dashoffset: number?,
	[number]: never,
}

--- One of the choices of a `ui.select`.
export type Option = string | number | { read value: any, read label: (string | number | () -> string)? }

--- Which part of a drag `on_drag` is told of.
export type DragPhase = "start" | "move" | "end"

--- Which button `on_press` and `on_release` are told of. A finger is primary.
export type PointerButton = "primary" | "secondary" | "middle"

--- A number and its bounds, for screen readers.
export type Range = {
	--- The number.
	value: number,
	--- By default 0.
	min: number?,
	--- By default 1.
	max: number?,
	--- How much one step changes it.
	step: number?,
	[number]: never,
}

--- Where the arrow keys and a pad move focus. A side with no id, or whose node cannot take focus, goes by position.
export type Nav = {
	--- The id of the node above.
	up: string?,
	--- The id of the node below.
	down: string?,
	--- The id of the node to the left.
	left: string?,
	--- The id of the node to the right.
	right: string?,
	[number]: never,
}

--- The selected part of an input's text, as byte offsets from 0. With no selection both are at the caret.
export type Selection = {
	--- The end that stays when the selection is extended.
	anchor: number,
	--- The end that has the caret.
	focus: number,
}

--- What `ui.viewport` gives.
export type Viewport = {
	--- The width, in logical pixels.
	w: number,
	--- The height, in logical pixels.
	h: number,
	--- Device pixels to each logical one.
	scale: number,
	--- How much of each edge a notch or a system bar covers.
	safe: { top: number, right: number, bottom: number, left: number },
}

--- What `ui.modifiers` gives.
export type Modifiers = {
	--- Whether Ctrl is held.
	ctrl: boolean,
	--- Whether Alt or Option is held.
	alt: boolean,
	--- Whether Shift is held.
	shift: boolean,
	--- Whether Cmd or the Windows key is held.
	meta: boolean,
}

--- Where `ui.scroll_to` goes. An axis that is left out stays as it is.
export type ScrollPosition = {
	--- Pixels from the start of a row.
	x: number?,
	--- Pixels from the top. `math.huge` is the end.
	y: number?,
	--- The row or child to bring to the top, from 1. It overrides `y`.
	index: number?,
	[number]: never,
}

--- How `ui.tween` moves.
export type TweenOptions = {
	--- In seconds. By default 0.25.
	duration: number?,
	--- Seconds to wait before moving.
	delay: number?,
	--- A curve's name, or the `{ x1, y1, x2, y2 }` of a cubic Bézier curve. By default ease.
	easing: ("linear" | "ease" | "ease-in" | "ease-out" | "ease-in-out" | { number })?,
	--- How many times it plays: `math.huge` is for ever. By default 1.
	iterations: number?,
	--- Which way each iteration plays. By default normal.
	direction: ("normal" | "reverse" | "alternate" | "alternate-reverse")?,
	--- The value to start from. By default it starts at its target, at rest.
	from: (number | string)?,
	[number]: never,
}

--- How a node's changes are eased.
export type Transition = {
	--- In seconds. By default 0.2.
	duration: number?,
	--- Seconds to wait before moving.
	delay: number?,
	--- As in `TweenOptions`.
	easing: ("linear" | "ease" | "ease-in" | "ease-out" | "ease-in-out" | { number })?,
	[number]: never,
}

--- How `ui.spring` moves.
export type SpringOptions = {
	--- How hard it pulls. By default 170.
	stiffness: number?,
	--- How much its speed is resisted. By default 26.
	damping: number?,
	--- By default 1.
	mass: number?,
	--- The value to start from. By default it starts at its target, at rest.
	from: (number | string)?,
	[number]: never,
}

--- `context()` reads the nearest value, and `context:provide(value, build)` gives one to all that `build` makes.
export type Context<T> = setmetatable<{ provide: <R...>(self: any, value: T, build: () -> R...) -> R... }, { __call: (self: any) -> T }>

--- What `style` takes: a table of props, or an array of them in which later ones win.
export type Styles = Style | { any } | {} | false | () -> any

--- Never passed. It has the checker test that a list's key is a function, or the name of a field of its items.
export type KeyCheck<T, K> = index<setmetatable<{ [(never) -> any]: any }, { __index: T }>, K>

--- A live number, or a live percentage or colour.
export type Animate<Options> =
	((target: number | () -> number, options: Options?) -> () -> number)
	& ((target: string | () -> string, options: Options?) -> () -> string)

--- What `require("@host")` gives.
export type Host = {
	-- @host
}

--- The functions that the host may call.
export type Exports = {
	-- @exports
}

-- @generated

declare ui: {
	-- @elements
	--- Makes a state. Writing an equal value does nothing, unless it is a table. A name is shown in errors,
	--- and keeps the value when the script is reloaded.
	state: <T>(initial: T, name: string?) -> State<T>,
	--- A lazy, cached value. It wakes its readers only when its result differs.
	memo: <T>(compute: () -> T) -> () -> T,
	--- Gives `is(key)`, which says whether `chosen()` is that key. A change wakes only the readers of the old key and the new.
	selector: <K>(chosen: () -> K) -> (key: K) -> boolean,
	--- Whether a value is a state, which a control of your own may write, and not another getter.
	is_state: (value: unknown) -> boolean,
	--- Runs now, and again after each write to a state that it read. It may not wait.
	effect: (run: () -> ...any) -> (),
	--- Holds effects back until `run` has returned.
	batch: <R...>(run: () -> R...) -> R...,
	--- Runs once, before the running effect runs again or the branch or row being built is removed.
	cleanup: (run: () -> ...any) -> (),
	--- Reads states without depending on them.
	untrack: <R...>(run: () -> R...) -> R...,
	--- Makes a value that components can read without being passed it.
	context: <T>(default: T) -> Context<T>,
	--- Builds one branch when the truthiness of `when()` changes, and disposes of the other.
	show: (when: unknown, build: () -> Child, otherwise: (() -> Child)?) -> Node,
	--- Builds a row once for each key, and keeps the rows in the items' order. `key` is a field's name or a function.
	each: <T, K>(items: { T } | () -> { T }, key: K | "", row: (item: () -> T, index: () -> number) -> Child, KeyCheck<T, K>?) -> Node,
	--- Shows `fallback` in place of a subtree that has had an error. It does not catch a limit.
	boundary: (build: () -> Child, fallback: (message: string, retry: () -> ()) -> Child) -> Node,
	--- A live number, percentage or colour that follows `target` along a curve.
	tween: Animate<TweenOptions>,
	--- A live number, percentage or colour that is pulled to `target`, and keeps its speed when that moves.
	spring: Animate<SpringOptions>,
	--- Loads a TrueType or OpenType file from the script's folder, for this interface alone. Gives a value for `font`.
	font: (path: string) -> string,
	--- Moves focus to the first node with this `id`, or with `nil` takes it away.
	focus: (id: string?) -> (),
	--- The viewport's size, scale and safe area. It is live.
	viewport: () -> Viewport,
	--- The box in the viewport of the first node with this `id`, as it was last laid out. It is not live.
	bounds: (id: string) -> { x: number, y: number, w: number, h: number }?,
	--- The same for the caret of the input with this `id`.
	caret: (id: string) -> { x: number, y: number, w: number, h: number }?,
	--- The `direction` that the first node with this `id` has or inherits. It is not live.
	direction: (id: string) -> "ltr" | "rtl",
	--- Scrolls the scroll or list with this `id`, after the next layout and before that frame is drawn.
	scroll_to: (id: string, position: ScrollPosition) -> (),
	--- The modifier keys that are held. It is live.
	modifiers: () -> Modifiers,
	--- What the user used last. It is live.
	device: () -> "pointer" | "keyboard" | "touch" | "gamepad",
	--- Calls `run` for a key such as `"Mod+K"`, wherever focus is, until the branch or row being built is removed.
	--- `on_key` handlers and the focused input come first. Of several for one key, the newest is called. With an `id`,
	--- it works only while that node could be used: not hidden, disabled or behind a modal overlay.
	shortcut: (key: string, run: () -> ...any, id: string?) -> (),
	--- A key as `on_key` gets it on this system: `"Mod+S"` gives `"Ctrl+S"` or `"Meta+S"`.
	key_name: (key: string) -> string,
	--- Like `string.lower`, for the letters of every language.
	lowercase: (text: string) -> string,
	--- Puts text on the clipboard. It gives `false` unless the host allows it and a click or a key is being handled.
	copy: (text: string) -> boolean,
	--- Asks the host to open a link, on the same terms, and at most once for each click or key.
	open_url: (url: string) -> boolean,
	--- Lets the host call these functions, until their owner ends. Each takes one argument, and cannot wait.
	export: (functions: Exports) -> (),
	--- Keeps a copy of plain data for later runs, and `nil` removes it. It gives `false` unless the host grants storage.
	store: (key: string, value: unknown) -> boolean,
	--- A copy of what was stored under a key, or `nil`. It is not live.
	stored: (key: string) -> any,
	--- `ui.theme()` reads the theme, `ui.theme.accent` is a live prop for one field, and
	--- `ui.theme:provide(changes, build)` changes it for all that `build` makes.
	theme: setmetatable<ThemeTokens, { __call: (self: any) -> Theme }>,
	--- The built-in themes.
	themes: { light: Theme, dark: Theme },
}

declare task: {
	--- Runs a function or resumes a thread at once, as a task that ends with its owner.
	spawn: <A...>(job: thread | (A...) -> ...any, A...) -> thread,
	--- The same, once the running code has ended or waits.
	defer: <A...>(job: thread | (A...) -> ...any, A...) -> thread,
	--- The same, after so many seconds of the host's clock.
	delay: <A...>(seconds: number?, job: thread | (A...) -> ...any, A...) -> thread,
	--- Runs a function at once, as a task of the whole interface, which no branch's removal ends.
	detach: <A...>(job: (A...) -> ...any, A...) -> thread,
	--- Waits so many seconds, or until the next frame. Returns how long that was.
	wait: (seconds: number?) -> number,
	--- Ends a task.
	cancel: (job: thread) -> (),
}

--- Like `print`, as a warning.
declare function warn(...: unknown): ()

--- A node that a test has found.
export type Found = {
	--- Its left edge in the viewport.
	x: number,
	--- Its top edge in the viewport.
	y: number,
	--- Its width.
	w: number,
	--- Its height.
	h: number,
	--- The texts in it, joined by spaces.
	text: string,
	--- Whether it has focus or, for a text, whether the control that it labels has.
	focused: boolean,
}

--- What a screen reader is told of a node.
export type Description = {
	--- A value of `role`, or `"text"`. A box that is not told of has `"none"`.
	role: string,
	--- Its `label`, or else the text that names it.
	label: string?,
	--- Its `description`.
	description: string?,
	--- What an input or a select shows, or the number of a `range`.
	value: (string | number)?,
	--- Its `checked`.
	checked: boolean?,
	--- Its `selected`.
	selected: boolean?,
	--- Its `expanded`.
	expanded: boolean?,
	--- The label or text of its `active_descendant`.
	active: string?,
	--- Its `level`.
	level: number?,
}

--- An id, a whole text, a point, or the middle of what `find` gave.
export type Target = string | { read x: number, read y: number }

--- An interface under test. Each method lets it settle, and raises its script's errors.
export type Screen = {
	--- Every text, and what inputs show, in tree order.
	texts: (self: any) -> { string },
	--- The node with this id, or else this text.
	find: (self: any, target: string) -> Found?,
	--- Clicks the target, after scrolling to it if need be.
	click: (self: any, target: Target) -> (),
	--- Clicks the target twice, quickly.
	double_click: (self: any, target: Target) -> (),
	--- Clicks the target with the secondary button.
	right_click: (self: any, target: Target) -> (),
	--- Presses on the target, and holds.
	pointer_down: (self: any, target: Target) -> (),
	--- Lets go where the pointer is.
	pointer_up: (self: any) -> (),
	--- Moves the pointer to the target.
	hover: (self: any, target: Target) -> (),
	--- Presses on one target, moves to another, and lets go.
	drag: (self: any, from: Target, to: Target) -> (),
	--- Types each character.
	type: (self: any, text: string) -> (),
	--- Presses a key such as `"Enter"`, `"a"` or `"Shift+Tab"`.
	press: (self: any, key: string) -> (),
	--- Holds a physical key such as `"KeyW"`, or a pad's button. A modifier applies to all that follows.
	key_down: (self: any, code: string) -> (),
	--- Lets go of it.
	key_up: (self: any, code: string) -> (),
	--- Changes the viewport.
	resize: (self: any, w: number, h: number) -> (),
	--- The text that was last copied.
	clipboard: (self: any) -> string?,
	--- What a screen reader is told of the node with this id, or else this text.
	describe: (self: any, target: string) -> Description,
	--- Turns the wheel over the target, by `dy` pixels towards the end.
	scroll: (self: any, target: Target, dy: number) -> (),
	--- Lets virtual time pass.
	advance: (self: any, seconds: number) -> (),
	--- Compares the screen with `snapshots/FILE/NAME.png`, which `lanai test --update` stores.
	snapshot: (self: any, name: string) -> (),
}

--- Stands in for the host in a test. What it gives reaches the script when a screen next settles.
export type MockHost = {
	--- Gives data or a list its value.
	set: (self: any, name: string, value: any) -> (),
	--- Sends an event.
	send: (self: any, name: string, event: any) -> (),
	--- Answers a function's next call, or the oldest that waits. One that does not wait repeats its last answer.
	answer: (self: any, name: string, value: any) -> (),
	--- The same, with an error.
	fail: (self: any, name: string, message: string) -> (),
	--- Calls what the script exports, and gives the result.
	call: (self: any, name: string, argument: any) -> any,
	--- Gives an image of this size, which is blank.
	image: (self: any, name: string, w: number, h: number) -> (),
	--- Gives a custom element of this size.
	custom: (self: any, name: string, w: number, h: number) -> (),
}

--- Makes `require("@host")` give these members, for modules that are required after it. Only `*.test.luau` files have it.
declare function mock_host(members: { [string]: "data" | "list" | "events" | "function" | "slow_function" }): MockHost

--- Declares a test. Only `*.test.luau` files have it.
declare function test(name: string, run: () -> ()): ()

--- Mounts an interface until the test ends, by default at 800 by 600. Only `*.test.luau` files have it.
declare function mount(content: Node | () -> Node, size: { w: number?, h: number? }?): Screen
