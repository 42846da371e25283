//! One test file in one VM: the tests that it has declared, and the screens of the one that is running.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use lanai_budget::Held;
use lanai_sandbox::{Error, ErrorKind, Result};
use mlua::{ExternalResult, Function, Lua, Value};

use super::snapshot::Snapshots;
use super::{Outcome, Screen, failure, globals};
use crate::host::Runtime;
use crate::kernel::{Extension, Module, luau_module};

static EXTENSION: Extension = Extension { members: &[], modules: &[&TESTING] };
static TESTING: Module = luau_module!("testing");

/// Each takes one of mlua's references.
const MAX_TESTS: usize = 100_000;
/// What a screen is taken to cost before anything is mounted on it.
const SCREEN_BYTES: usize = 8 << 10;

#[derive(Clone)]
pub(super) struct Test {
    pub(super) name: String,
    line: u32,
    body: Function,
}

pub(super) struct Session {
    runtime: Runtime,
    file: String,
    pub(super) snapshots: Snapshots,
    tests: RefCell<Vec<(Test, Held)>>,
    is_testing: Cell<bool>,
    screens: RefCell<Vec<(Rc<RefCell<Screen>>, Held)>>,
    /// The last error that a screen raised, with the line that called it. A handler's stack does not have that.
    raised: RefCell<Option<(Error, u32)>>,
}

impl Session {
    /// Runs the file, which declares its tests.
    pub(super) fn load(
        runtime: Runtime,
        file: &str,
        source: &[u8],
        snapshots: Snapshots,
    ) -> Result<Rc<Self>> {
        runtime.kernel.extend(&[&EXTENSION]);
        let (tests, is_testing, screens, raised) = Default::default();
        let session =
            Rc::new(Self { runtime, file: file.to_owned(), snapshots, tests, is_testing, screens, raised });
        let sandbox = &session.runtime.sandbox;
        globals::define(sandbox, &session)?;
        sandbox.enter(|_| {
            session.finish_task(&sandbox.load(file, source)?)?;
            Ok(session.first_error()?)
        })?;
        match session.test(0) {
            Some(_) => Ok(session),
            None => Err(failure("there are no tests: write one as test(\"name\", function() ... end)")),
        }
    }

    pub(super) fn test(&self, index: usize) -> Option<Test> {
        self.tests.borrow().get(index).map(|(test, _)| test.clone())
    }

    pub(super) fn declare(&self, lua: &Lua, name: String, body: Function) -> mlua::Result<()> {
        if self.is_testing.get() {
            return Err(failure("a test cannot be declared inside another").into());
        }
        if self.tests.borrow().len() >= MAX_TESTS {
            return Err(failure(format!("a file can have at most {MAX_TESTS} tests")).into());
        }
        let held = self.runtime.sandbox.budget().lease(size_of::<Test>() + name.len()).into_lua_err()?;
        self.tests.borrow_mut().push((Test { name, line: self.calling_line(lua).unwrap_or(1), body }, held));
        Ok(())
    }

    pub(super) fn run(&self, test: Test) -> Outcome {
        let Runtime { sandbox, kernel, .. } = &self.runtime;
        self.is_testing.set(true);
        let ended = sandbox.enter(|lua| {
            kernel.call::<()>(lua, "testing", "begin", ())?;
            let ended = self.finish_task(&test.body).and_then(|()| self.settle());
            // A wrong result is often the echo of an error that no screen has raised yet.
            let ended = self.first_error().and(ended);
            for (screen, _) in self.screens.take().iter().rev() {
                screen.borrow_mut().ui().unmount()?;
            }
            kernel.call::<()>(lua, "testing", "finish", ())?;
            Ok(ended.and(self.first_error()))
        });
        let error = ended.flatten().err().map(|error| error.in_file(&self.file));
        let line = error.as_ref().and_then(|error| self.line_of(error)).unwrap_or(test.line);
        Outcome { name: test.name, line, error }
    }

    /// Runs a function as a task. While it waits, the clock jumps from one timer to the next.
    fn finish_task(&self, function: &Function) -> Result<()> {
        let sandbox = &self.runtime.sandbox;
        let task = sandbox.spawn(function, ())?;
        loop {
            if let Some(outcome) = task.take_outcome() {
                return outcome.map(drop);
            }
            let never = || Error::new(ErrorKind::Pending, "the test waits for ever");
            sandbox.advance_to(sandbox.next_deadline().ok_or_else(never)?)?;
        }
    }

    /// Follows the test's last writes through, so that their errors are its own.
    fn settle(&self) -> Result<()> {
        let screens: Vec<_> = self.screens.borrow().iter().map(|(screen, _)| screen.clone()).collect();
        screens.iter().try_for_each(|screen| screen.borrow_mut().settle())?;
        self.runtime.sandbox.advance_to(self.runtime.sandbox.now())
    }

    fn first_error(&self) -> Result<()> {
        self.runtime.sandbox.take_errors().into_iter().next().map_or(Ok(()), Err)
    }

    /// Mounts a node, or the node that a function returns, until the test ends.
    pub(super) fn mount(&self, content: Value, size: [f32; 2]) -> Result<Rc<RefCell<Screen>>> {
        if !self.is_testing.get() {
            return Err(failure("mount can only be called inside a test"));
        }
        let held = self.runtime.sandbox.budget().lease(SCREEN_BYTES)?;
        let mut screen = Screen::unsettled(self.runtime.add_ui(Some(size))?);
        if let Err(error) = screen.ui().mount(content).and_then(|()| screen.settle()) {
            screen.ui().unmount()?;
            // Those that follow from the first are not news.
            self.runtime.sandbox.take_errors();
            return Err(error);
        }
        let screen = Rc::new(RefCell::new(screen));
        self.screens.borrow_mut().push((screen.clone(), held));
        Ok(screen)
    }

    /// Passes an error on to the test.
    pub(super) fn raise(&self, lua: &Lua, error: Error) -> mlua::Error {
        self.raised.replace(self.calling_line(lua).map(|line| (error.clone(), line)));
        error.into()
    }

    /// The line of the test file that is running, if it is near the top of the stack.
    fn calling_line(&self, lua: &Lua) -> Option<u32> {
        let line_in_file = |frame: &mlua::debug::Debug| {
            frame
                .source()
                .short_src
                .filter(|label| self.file.ends_with(&**label))
                .and_then(|_| frame.current_line())
        };
        (1..=16).map_while(|level| lua.inspect_stack(level, line_in_file)).flatten().next()?.try_into().ok()
    }

    /// Of the lines that led to an error, the one in the test's own body.
    fn line_of(&self, error: &Error) -> Option<u32> {
        let raised = self.raised.take().filter(|(raised, _)| raised == error).map(|(_, line)| line);
        let outermost =
            error.frames().iter().rfind(|frame| *frame.file == *self.file).map(|frame| frame.line);
        raised.or(outermost).or(error.line().filter(|_| error.file() == Some(&self.file)))
    }
}
