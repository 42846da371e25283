//! The other programs of a desktop, for one test alone.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use super::{Desktop, Running, wait_for};
use crate::support::Folder;

impl Desktop {
    pub(super) fn program(&self, folder: &Folder, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        self.isolate(command.args(words), folder);
        command
    }

    pub(super) fn serve(&self, folder: &Folder, line: &str) -> Running {
        let mut command = self.program(folder, line);
        Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect(line))
    }

    /// What it starts on demand ends with it.
    pub(super) fn start_bus(&self, folder: &Folder) -> Running {
        let socket = folder.path("session/bus");
        let line = format!("dbus-daemon --session --nofork --address=unix:path={}", socket.display());
        let bus = self.serve(folder, &line);
        self.call(folder, "--dest=org.freedesktop.DBus / org.freedesktop.DBus.GetId");
        bus
    }

    /// Calls a method on the bus, until that succeeds.
    #[track_caller]
    pub(super) fn call(&self, folder: &Folder, method: &str) {
        let mut send = self.program(folder, &format!("dbus-send --session --print-reply {method}"));
        wait_for("", || String::from_utf8(send.output().unwrap().stderr).unwrap());
    }
}

/// A `lanai run`, and the lines that its script prints.
pub(super) struct Printing<'a> {
    folder: &'a Folder,
    _lanai: Running,
}

impl<'a> Printing<'a> {
    pub(super) fn start(command: &mut Command, folder: &'a Folder) -> Self {
        let file = File::create(folder.path("session/printed")).unwrap();
        let lanai = command.stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap();
        Self { folder, _lanai: Running(lanai) }
    }

    pub(super) fn last(&self) -> String {
        let printed = fs::read_to_string(self.folder.path("session/printed")).unwrap();
        printed.lines().last().unwrap_or_default().to_owned()
    }

    #[track_caller]
    pub(super) fn expect(&self, line: &str) {
        wait_for(line, || self.last());
    }
}
