//! The ways to run a script: to its end at once, over time with a handle, or in the live session.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, MultiValue, Thread};

use super::DEFER_ROUNDS;
use crate::{Error, ErrorKind, Result, Sandbox};

type Outcome = RefCell<Option<Result<MultiValue>>>;

/// A function that [`Sandbox::spawn`] set going. Dropping this lets it go on, and an error that it then
/// raises is an unhandled one.
#[derive(Debug)]
pub struct Task(Rc<Outcome>);

impl Task {
    /// Takes what the function returned or raised, once it has ended.
    pub fn take_outcome(&self) -> Option<Result<MultiValue>> {
        self.0.take()
    }
}

/// A run that [`Sandbox::start`] began. Dropping this cancels it.
#[derive(Debug)]
#[must_use = "dropping a run cancels it"]
pub struct Run {
    sandbox: Sandbox,
    progress: Rc<Progress>,
}

#[derive(Debug, Default)]
pub(super) struct Progress {
    name: String,
    deadline: Option<Duration>,
    main: RefCell<Option<Thread>>,
    returned: RefCell<Option<MultiValue>>,
    failure: RefCell<Option<Error>>,
    outcome: Outcome,
}

impl Run {
    /// Whether the run has ended, in any way.
    pub fn is_finished(&self) -> bool {
        !self.sandbox.progress().is_some_and(|current| Rc::ptr_eq(&current, &self.progress))
    }

    /// Takes what the script returned, or the error that ended the run, once it has ended.
    pub fn take_outcome<R: FromLuaMulti>(&self) -> Option<Result<R>> {
        let outcome = self.progress.outcome.take()?;
        Some(outcome.and_then(|values| self.sandbox.outside(|lua| R::from_lua_multi(values, lua))))
    }

    /// Ends the run, if it has not ended.
    pub fn cancel(&self) {
        if !self.is_finished() {
            self.sandbox.cancel_run();
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Sandbox {
    /// Runs a script to its end, as one entry, after a [`reset`](Self::reset). Tasks that it defers run
    /// too, and the earliest error in any of them is the result. A script that leaves a timer or a call
    /// waiting is refused. Nothing is armed afterwards.
    pub fn run<R: FromLuaMulti>(&self, name: &str, source: impl AsRef<[u8]>) -> Result<R> {
        let run = self.begin(name, source.as_ref(), None, usize::MAX)?;
        if !run.is_finished() {
            let cause = "the script left work pending, which only a started run may do";
            self.end_run(Err(self.still_waiting(&run.progress, ErrorKind::Pending, cause)));
        }
        run.take_outcome().expect("the run has ended")
    }

    /// Begins a run that may wait, after a [`reset`](Self::reset), and that
    /// [`advance_to`](Self::advance_to) carries on. It ends when the script has returned and no task is
    /// waiting, at the first unhandled error or limit, or when `timeout` has passed on the host's clock.
    /// Nothing is armed afterwards.
    ///
    /// Starting fails only if another run is in progress: all else is the run's outcome.
    pub fn start(&self, name: &str, source: impl AsRef<[u8]>, timeout: Duration) -> Result<Run> {
        self.begin(name, source.as_ref(), Some(self.now().saturating_add(timeout)), DEFER_ROUNDS)
    }

    /// Runs an expression or statements against the live session, as a console does. Timers stay armed,
    /// old and new. If the code itself waits, the error is [`ErrorKind::Pending`] and it goes on as a task.
    pub fn eval<R: FromLuaMulti>(&self, name: &str, source: impl AsRef<[u8]>) -> Result<R> {
        let (source, env) = (source.as_ref(), &self.state.builtins.variables);
        let result = self.enter(|lua| {
            let function = match self.compile(name, source, "return ", env) {
                Err(error) if error.kind() == ErrorKind::Syntax => self.compile(name, source, "", env),
                compiled => compiled,
            };
            let task = self.spawn(&function?, ())?;
            self.run_deferred(DEFER_ROUNDS)?;
            let waiting = || Err(Error::new(ErrorKind::Pending, "the code is waiting").in_file(name));
            R::from_lua_multi(task.take_outcome().unwrap_or_else(waiting)?, lua)
        });
        self.review_run(None);
        result
    }

    /// Calls a function as a task, which may wait, and returns when it first waits or ends. It fails only
    /// if a limit is reached.
    pub fn spawn(&self, function: &Function, args: impl IntoLuaMulti) -> Result<Task> {
        let task = Task(Rc::default());
        let outcome = Rc::downgrade(&task.0);
        let finish = move |sandbox: &Sandbox, result| match (outcome.upgrade(), result) {
            (Some(outcome), result) => drop(outcome.replace(Some(result))),
            (None, Err(error)) => sandbox.report(error),
            (None, Ok(_)) => {}
        };
        self.enter(|_| self.launch(function, args, finish))?;
        Ok(task)
    }

    fn launch(
        &self,
        function: &Function,
        args: impl IntoLuaMulti,
        finish: impl Fn(&Sandbox, Result<MultiValue>) + 'static,
    ) -> mlua::Result<Thread> {
        let finish = self.lua.create_function(move |lua, (ok, values)| {
            let sandbox = Sandbox::of(lua);
            finish(&sandbox, sandbox.settle(ok, values)?.map_err(|(_, error)| error));
            Ok(())
        })?;
        self.prelude().start.call((finish, function, args))
    }

    fn begin(&self, name: &str, source: &[u8], deadline: Option<Duration>, rounds: usize) -> Result<Run> {
        if let Some(other) = self.progress() {
            return Err(Error::new(ErrorKind::Busy, format!("`{}` is still running", other.name)));
        }
        self.reset();
        let progress = Rc::new(Progress { name: name.into(), deadline, ..Progress::default() });
        self.state.scheduler.run.replace(Some(progress.clone()));
        let watched = Rc::downgrade(&progress);
        let run = Run { sandbox: self.clone(), progress };

        let finish = move |sandbox: &Sandbox, result| match (watched.upgrade(), result) {
            (_, Err(error)) => sandbox.report(error),
            (Some(progress), Ok(values)) => drop(progress.returned.replace(Some(values))),
            (None, Ok(_)) => {}
        };
        let result = self.enter(|_| {
            run.progress.main.replace(Some(self.launch(&self.load(name, source)?, (), finish)?));
            self.run_deferred(rounds)
        });
        self.review_run(result.as_ref().err());
        Ok(run)
    }

    fn progress(&self) -> Option<Rc<Progress>> {
        self.state.scheduler.run.borrow().clone()
    }

    /// When the run in progress will be over. Another entry may have made that now.
    pub(super) fn run_deadline(&self) -> Option<Duration> {
        let progress = self.progress()?;
        let is_over = self.run_has_failed() || (progress.returned.borrow().is_some() && self.pending() == 0);
        if is_over { Some(self.now()) } else { progress.deadline }
    }

    pub(super) fn run_has_failed(&self) -> bool {
        self.progress().is_some_and(|progress| progress.failure.borrow().is_some())
    }

    /// Makes `error` the failure of the run in progress, unless there is no run or it has one.
    pub(crate) fn fail_run(&self, error: &Error) -> bool {
        let progress = self.progress().filter(|_| !self.run_has_failed());
        progress.map(|progress| progress.failure.replace(Some(error.clone()))).is_some()
    }

    /// Ends the run in progress if it is over, or if an entry that carried it on was `stopped`.
    pub(super) fn review_run(&self, stopped: Option<&Error>) {
        let Some(progress) = self.progress() else { return };
        if let Some(error) = stopped.cloned().or(progress.failure.take()) {
            self.end_run(Err(error));
        } else if let Some(values) = progress.returned.borrow_mut().take_if(|_| self.pending() == 0) {
            self.end_run(Ok(values));
        } else if progress.deadline.is_some_and(|deadline| deadline <= self.now()) {
            let cause = "the script was still waiting when its time ran out";
            self.end_run(Err(self.still_waiting(&progress, ErrorKind::Timeout, cause)));
        }
    }

    pub(crate) fn cancel_run(&self) {
        self.end_run(Err(Error::new(ErrorKind::Cancelled, "the run was cancelled")));
    }

    fn end_run(&self, outcome: Result<MultiValue>) {
        let Some(progress) = self.state.scheduler.run.take() else { return };
        self.disarm_all();
        let outcome = outcome.map_err(|error| error.in_file(&progress.name));
        if let Err(error) = &outcome {
            self.state.journal.last.replace(Some(error.clone()));
        }
        progress.outcome.replace(Some(outcome));
    }

    /// An error placed where the script, or else one of its first few tasks, is waiting.
    fn still_waiting(&self, progress: &Progress, kind: ErrorKind, cause: &str) -> Error {
        let mut threads = Vec::from_iter(progress.main.take());
        threads.extend(self.state.scheduler.queue.borrow().threads().take(8).cloned());
        let stack = threads.iter().map(|thread| self.stack(Some(thread))).find(|stack| !stack.is_empty());
        Error::new(kind, cause).at(self.place_of(stack.unwrap_or_default()))
    }
}
