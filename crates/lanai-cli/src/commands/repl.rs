//! `lanai repl`: a console on a live interface.

use std::io::{IsTerminal, stdin};
use std::path::PathBuf;
use std::time::Duration;

use lanai::ErrorKind;
use lanai::testing::Screen;
use lanai_sandbox::{Level, printable};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::{inspect, render};
use crate::failure::Failure;
use crate::output::{print_values, replace_file, to_stdout};
use crate::script::{LimitArgs, Script, Viewport};

const HELP: &str = "\
Type Luau to run it in the script's session. Globals last from line to line; locals do not.
  :tree            the laid-out tree
  :texts           every text on the screen
  :click TARGET    clicks the node with this id or text
  :type TEXT       types into what has focus
  :press KEY       presses a key, such as Enter or Shift+Tab
  :advance SECONDS lets time pass
  :render IMAGE    draws the screen to a .png or .svg
  :quit";

/// Opens a console on a script's live session, with no window and on a virtual clock
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Repl {
    /// The script to mount first. Its globals can be read and written from the console
    file: Option<PathBuf>,
    #[command(flatten)]
    viewport: Viewport,
    #[command(flatten)]
    limits: LimitArgs,
}

struct Console {
    screen: Screen,
    /// What errors call the console's lines. It is in the script's folder, so that `require` starts there.
    name: String,
}

impl Repl {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut console = self.start()?;
        let unusable = |error| Failure::Usage(format!("cannot read the console: {error}"));
        let mut editor = DefaultEditor::new().map_err(unusable)?;
        let history =
            std::env::home_dir().filter(|_| stdin().is_terminal()).map(|home| home.join(".lanai_history"));
        if let Some(file) = &history {
            // There is none the first time.
            editor.load_history(file).ok();
            to_stdout(|out| writeln!(out, "Lanai {}. Type :help for commands.", env!("CARGO_PKG_VERSION")))?;
        }
        let mut entry = String::new();
        loop {
            match editor.readline(if entry.is_empty() { "> " } else { ". " }) {
                Ok(line) if entry.is_empty() && line.trim() == ":quit" => return Ok(()),
                Ok(line) => entry += &(line + "\n"),
                Err(ReadlineError::Interrupted) => entry.clear(),
                Err(ReadlineError::Eof) if entry.is_empty() => return Ok(()),
                Err(ReadlineError::Eof) => return console.run(&entry),
                Err(error) => return Err(unusable(error)),
            }
            match console.run(&entry) {
                Err(Failure::Script(error))
                    if error.kind() == ErrorKind::Syntax && error.message().contains("got <eof>") =>
                {
                    continue;
                }
                outcome => outcome.unwrap_or_else(|failure| failure.print()),
            }
            editor.add_history_entry(std::mem::take(&mut entry).trim_end()).map_err(unusable)?;
            history.as_ref().and_then(|file| editor.append_history(file).ok());
        }
    }

    fn start(&self) -> Result<Console, Failure> {
        let script = match &self.file {
            Some(file) => Script::open(file, self.limits.limits())?,
            None => Script::in_working_folder("console", "return ui.column {}", self.limits.limits())?,
        };
        let log = |level, line: &str| match level {
            Level::Print => drop(to_stdout(|out| writeln!(out, "{}", printable(line)))),
            _ => eprintln!("{}", printable(line)),
        };
        let ui = script.show(script.builder(&self.viewport).record_lines(true).log(log))?;
        let name = PathBuf::from(&script.name).with_file_name("console").to_string_lossy().into_owned();
        Ok(Console { screen: Screen::new(ui)?, name })
    }
}

impl Console {
    fn run(&mut self, entry: &str) -> Result<(), Failure> {
        let Some(command) = entry.trim().strip_prefix(':') else {
            let sandbox = self.screen.ui().sandbox();
            match sandbox.eval(&self.name, entry) {
                Err(error) if error.kind() == ErrorKind::Pending => {
                    eprintln!("It is waiting: let time pass with :advance SECONDS.")
                }
                values => print_values(sandbox, values?)?,
            }
            return Ok(self.screen.settle()?);
        };
        let (verb, argument) = command.split_once(' ').unwrap_or((command, ""));
        match verb {
            "help" => to_stdout(|out| writeln!(out, "{HELP}")),
            "tree" => to_stdout(|out| inspect::write_tree(out, self.screen.ui().inspect().as_ref())),
            "texts" => {
                let texts = self.screen.texts()?;
                to_stdout(|out| texts.iter().try_for_each(|text| writeln!(out, "{}", printable(text))))
            }
            "click" => Ok(self.screen.click(argument)?),
            "type" => Ok(self.screen.type_text(argument)?),
            "press" => Ok(self.screen.press(argument)?),
            "advance" => {
                let time =
                    argument.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                Ok(self.screen.advance(
                    time.ok_or_else(|| Failure::Usage(":advance takes a number of seconds".into()))?,
                )?)
            }
            "render" => {
                let (path, format) =
                    render::parse_output(argument).map_err(|cause| Failure::Usage(cause.into()))?;
                replace_file(&path, &render::draw(self.screen.ui(), format, 1.0, false)?)
            }
            _ => Err(Failure::Usage(format!("there is no command :{verb}; :help lists them"))),
        }
    }
}
