//! Runs the console's lines in the script's VM.

use lanai_sandbox::{Error, ErrorKind, join_path};
use mlua::{LuaString, MultiValue, Value};

use crate::host::Ui;
use crate::journal::Act;

impl Ui {
    /// Runs `code`, in which the names of states stand for those. Given a state's number, writes its value there.
    pub(crate) fn run_console(&mut self, code: &str, state: Option<u64>) {
        self.note(|| Act::Console { code: code.into(), state });
        let log = self.runtime.log.clone();
        if self.stopped().is_some() {
            return log.add("warning", "The script is stopped, so nothing can run in it.");
        }
        if state.is_none() {
            log.add("input", code);
        }
        // It is in the script's folder, so that `require` starts there.
        let name = join_path(&self.runtime.script, "../console");
        let outcome = self.try_enter(|Self { driver, .. }| {
            let sandbox = &driver.sandbox;
            let (function, states) = if let Some(state) = state {
                let state: Value = driver.call("inspecting", "state", state)?;
                (sandbox.load(&name, format!("(...)({code}\n)"))?, MultiValue::from_iter([state]))
            } else {
                let (locals, states): (String, MultiValue) = driver.call("inspecting", "locals", code)?;
                let function = match sandbox.load(&name, format!("{locals}return {code}")) {
                    Err(error) if error.kind() == ErrorKind::Syntax => sandbox.load(&name, locals + code),
                    loaded => loaded,
                };
                (function?, states)
            };
            driver.note_handlers_ran();
            let waiting = || Err(Error::new(ErrorKind::Pending, ""));
            let values = sandbox.spawn(&function, states)?.take_outcome().unwrap_or_else(waiting)?;
            Ok(driver.call::<LuaString>("inspecting", "spell", values)?.to_string_lossy())
        });
        match outcome {
            Ok(text) if text.is_empty() => {}
            Ok(text) => log.add("result", &text),
            Err(error) if error.kind() == ErrorKind::Pending => {
                log.add("result", "It waits, and goes on as a task.")
            }
            // A limit has stopped the script, and is in the log already.
            Err(_) if self.stopped().is_some() => {}
            Err(error) if error.file() == Some(&name) => log.add("error", error.message()),
            Err(error) => log.error(&error),
        }
    }
}
