//! One test file in one VM, which runs one of the tests that it declares.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use lanai_budget::Held;
use lanai_sandbox::{Error, ErrorKind, Result};
use mlua::{Function, Lua, LuaString, Value};

use super::snapshot::Snapshots;
use super::{Outcome, Screen, failure, globals, mock_host};
use crate::host::Runtime;
use crate::kernel::{Extension, Module, luau_module};

static EXTENSION: Extension = Extension { members: &[], modules: &[&TESTING] };
static TESTING: Module = luau_module!("testing");

const MAX_TESTS: usize = 100_000;
/// What a screen is taken to cost before anything is mounted on it.
const SCREEN_BYTES: usize = 8 << 10;

struct Test {
    name: String,
    line: u32,
    body: Function,
}

/// Which tests are wanted.
pub(super) enum Choice {
    /// Those with this text in their names.
    Named(String),
    /// The one that is declared at this place, from 0.
    At(usize),
}

pub(super) struct Session {
    pub(super) runtime: Runtime,
    file: String,
    pub(super) snapshots: Rc<Snapshots>,
    choice: Choice,
    declared: Cell<usize>,
    /// The places of the tests that the choice allows, and the first of them.
    chosen: RefCell<(Vec<usize>, Option<Test>)>,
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
        snapshots: Rc<Snapshots>,
        choice: Choice,
    ) -> Result<Rc<Self>> {
        runtime.kernel.extend(&[&EXTENSION]);
        let (declared, chosen, is_testing, screens, raised) = Default::default();
        let session = Rc::new(Self {
            runtime,
            file: file.to_owned(),
            snapshots,
            choice,
            declared,
            chosen,
            is_testing,
            screens,
            raised,
        });
        let sandbox = &session.runtime.sandbox;
        globals::define(sandbox, &session)?;
        mock_host::define(sandbox, &session)?;
        sandbox.enter(|_| {
            session.finish_task(&sandbox.load(file, source)?)?;
            Ok(session.first_error()?)
        })?;
        match session.declared.get() {
            0 => Err(failure("there are no tests: write one as test(\"name\", function() ... end)")),
            _ => Ok(session),
        }
    }

    /// The places of the wanted tests that this session does not run.
    pub(super) fn later_tests(&self) -> Vec<usize> {
        self.chosen.borrow().0.iter().copied().skip(1).collect()
    }

    pub(super) fn declare(&self, lua: &Lua, name: &LuaString, body: Function) -> mlua::Result<()> {
        if self.is_testing.get() {
            return Err(failure("a test cannot be declared inside another").into());
        }
        let place = self.declared.replace(self.declared.get() + 1);
        if place >= MAX_TESTS {
            return Err(failure(format!("a file can have at most {MAX_TESTS} tests")).into());
        }
        let is_wanted = match &self.choice {
            Choice::Named(text) => name.to_string_lossy().contains(text),
            Choice::At(wanted) => *wanted == place,
        };
        if is_wanted {
            let (places, first) = &mut *self.chosen.borrow_mut();
            places.push(place);
            first.get_or_insert_with(|| Test {
                name: name.to_string_lossy(),
                line: self.calling_line(lua).unwrap_or(1),
                body,
            });
        }
        Ok(())
    }

    /// Runs the first of the wanted tests, if there is any.
    pub(super) fn run(&self) -> Option<Outcome> {
        let test = self.chosen.borrow_mut().1.take()?;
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
        Some(Outcome { name: test.name, line, error })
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
