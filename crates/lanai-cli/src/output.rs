//! Where results go: standard output, which whoever reads it may close, and files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use lanai_sandbox::mlua::{Function, MultiValue};
use lanai_sandbox::{Sandbox, Trusted, printable};
use serde::Serialize;

use crate::failure::Failure;

/// Writes to standard output. A reader that has left, as `head` does, is no failure.
pub(crate) fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Usage(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Has the script's `print` show values, with tables spelled out.
pub(crate) fn print_values(sandbox: &Sandbox, values: MultiValue) -> lanai::Result<()> {
    static PRINT_VALUES: Trusted = Trusted::new("print_values", include_str!("print_values.luau"));
    sandbox.call(&sandbox.load_trusted::<Function>(&PRINT_VALUES, ())?, values)
}

/// Prints one line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    to_stdout(|out| {
        value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, ForTerminals))?;
        writeln!(out)
    })
}

/// Also escapes the characters that JSON allows as they are, but that command a terminal.
struct ForTerminals;

impl serde_json::ser::Formatter for ForTerminals {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if printable(text).to_string() == text {
            return out.write_all(text.as_bytes());
        }
        text.encode_utf16().try_for_each(|unit| write!(out, "\\u{unit:04x}"))
    }
}

/// Gives a file new contents all at once, so that a failure leaves it as it was.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let replace = || {
        let real = path.canonicalize().unwrap_or_else(|_| path.into());
        let old = fs::metadata(&real).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(path, bytes);
        }
        let folder = real.parent().unwrap_or(Path::new(""));
        let mut new = tempfile::Builder::new().make_in(folder.join("."), |path| File::create_new(path))?;
        new.as_file_mut().write_all(bytes)?;
        new.as_file().sync_data()?;
        old.map_or(Ok(()), |old| new.as_file().set_permissions(old.permissions()))?;
        new.persist(&real).map(drop).map_err(io::Error::from)
    };
    replace().map_err(|error| Failure::file("write", path, error))
}
