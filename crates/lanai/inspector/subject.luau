--!strict
-- The script that is being inspected, as src/host/inspector/panel.rs grants it.

export type Id = number
-- x, y, width and height.
export type Box = { number }
-- With no id, it stands for `omitted` siblings.
export type Row = {
	depth: number,
	id: Id?,
	omitted: number,
	kind: string,
	name: string?,
	text: string?,
	place: string?,
	has_children: boolean,
}
export type Fact = { id: number?, name: string, value: string, place: string?, depth: number }
export type Entry = { name: string, value: string, is_live: boolean, reads: { Fact } }
export type Details = {
	kind: string,
	name: string?,
	place: string?,
	is_own_place: boolean,
	props: { Entry },
	defaults: { Entry },
	told: { Entry },
}
export type Line = { id: number, kind: string, text: string, count: number }
export type Sample = { milliseconds: { number }, repainted: Box? }
export type Frames = { samples: { Sample }, nodes: number, memory: number }

type Granted = {
	-- Changes in each frame in which the script did anything.
	tick: () -> number,
	repaints: (listener: (Box) -> ()) -> (),
	node_at: (x: number, y: number) -> Id?,
	path: (Id) -> { Id },
	outline: (open: { Id }, chosen: Id) -> { Row },
	boxes: (Id) -> { Box }?,
	details: (Id) -> Details?,
	states: () -> { Fact },
	log: (after: number) -> { Line },
	frames: () -> Frames,
	run: (code: string) -> (),
	write: (state: number, code: string) -> (),
	close: () -> (),
}

return (require("@host") :: any) :: Granted
