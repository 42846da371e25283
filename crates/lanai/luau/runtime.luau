--!strict
-- What the sandbox gives to trusted code. Each module receives it as its first argument.

export type Failure = { value: unknown, message: string }

export type Runtime = {
	capture: (problem: any, thread: thread?) -> Failure,
	raise: (Failure) -> never,
	report: (Failure) -> (),
	fail: (message: string) -> never,
	step: (thread, ...any) -> (),
	cancel: (thread) -> (),
	hooks: {
		resume: (thread, ...any) -> (boolean, any),
		created: (thread, is_detached: boolean?) -> (),
		waiting: (thread?) -> (),
	},
}

return (...) :: Runtime
