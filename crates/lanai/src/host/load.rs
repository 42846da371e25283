//! Starts a VM for a script, runs it, and mounts what it returns.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use lanai_sandbox::{Error, ErrorKind, FileResolver, Result, Sandbox, printable};
use lanai_scene::text::Fonts;
use mlua::Value;

use super::account::Account;
use super::files::Files;
use super::inspector::{self, Log};
use super::{Builder, Ui};
use crate::Pass;
use crate::assets::{Folder, Images};
use crate::extensions::EXTENSIONS;
use crate::grants::{Feeds, Grants, Inbox};
use crate::input::Driver;
use crate::kernel::{Kernel, Trace};
use crate::node::{Factory, Node};
use crate::props::{PROPS, type_name};

thread_local! {
    static SHARED_FONTS: Fonts = Fonts::new();
}

/// A VM that has the `ui` library, and what the host granted.
#[derive(Clone)]
pub(crate) struct Runtime {
    pub(crate) sandbox: Sandbox,
    pub(crate) kernel: Rc<Kernel>,
    pub(super) feeds: Rc<Feeds>,
    pub(crate) inbox: Arc<Inbox>,
    pub(super) files: Files,
    pub(super) log: Rc<Log>,
    pub(super) settings: Rc<Builder>,
    /// The entry script's name.
    pub(super) script: Rc<str>,
}

impl Runtime {
    /// An interface with nothing mounted.
    pub(crate) fn add_ui(&self, size: Option<[f32; 2]>) -> Result<Ui> {
        let Self { sandbox, kernel, settings, .. } = self.clone();
        let stage = sandbox.enter(|_| kernel.add_stage())?;
        let clipboard = settings.clipboard.clone().unwrap_or_else(|| Rc::new(RefCell::new(None::<String>)));
        let driver = Driver::new(sandbox, kernel, stage, clipboard, settings.before_timers.clone());
        driver.state().tab_leaves = settings.tab_leaves;
        let mut ui = Ui::new(self.clone(), driver);
        ui.set_size(size.or(settings.size).unwrap_or([800.0, 600.0]));
        Ok(ui)
    }

    /// Makes `@host` these grants, in place of the builder's.
    pub(crate) fn define_host(&self, grants: &Grants) -> mlua::Result<()> {
        grants.define_host(&self.sandbox, &self.kernel, &self.feeds, &self.inbox, None)
    }
}

impl Builder {
    /// Runs a script and mounts the node that it returns. `name` is its path among the
    /// [`files`](Self::files), and what errors call it.
    ///
    /// An error in a live prop or a task does not fail the load: see [`Ui::take_errors`].
    pub fn load(mut self, name: &str, source: impl AsRef<[u8]>) -> Result<Ui> {
        let journal = self.journal.clone();
        if journal.is_on() {
            self.begin_recording(name, source.as_ref())?;
        }
        self.load_now(name, source.as_ref()).inspect_err(|error| journal.error(error))
    }

    fn load_now(self, name: &str, source: &[u8]) -> Result<Ui> {
        let mut ui = self.start(name)?.add_ui(None)?;
        ui.account = Rc::new(Account::new(&ui.runtime.settings));
        match ui.run_script(source, None) {
            Err(error) if ui.runtime.settings.shows_errors => ui.stop(error),
            outcome => outcome?,
        }
        Ok(ui)
    }

    /// Like [`load`](Self::load), for a script on disk. It can read what is in its folder, and no more.
    pub fn load_file(self, path: impl AsRef<Path>) -> Result<Ui> {
        let (builder, name, source) = self.read_file(path.as_ref())?;
        builder.load(&name, source)
    }

    pub(crate) fn read_file(mut self, path: &Path) -> Result<(Self, String, Vec<u8>)> {
        let (name, mut source) = (path.to_string_lossy().into_owned(), Vec::new());
        let unreadable = |error: io::Error| {
            Error::new(ErrorKind::Unreadable, format!("cannot read the script: {error}")).in_file(&name)
        };
        // One byte too many is enough for the sandbox to refuse it.
        let most = (self.limits.source_size as u64).saturating_add(1);
        std::fs::File::open(path)
            .and_then(|file| file.take(most).read_to_end(&mut source))
            .map_err(unreadable)?;
        if self.files.is_none() {
            self = self.files(FileResolver::for_script(path).map_err(unreadable)?);
        }
        Ok((self, name, source))
    }

    pub(crate) fn start(mut self, script: &str) -> Result<Runtime> {
        let inbox = self.inbox.get_or_insert_with(|| Arc::new(Inbox::new(self.waker.clone()))).clone();
        let files = Files::new(self.files.clone(), script);
        let log = self.kept_log.get_or_insert_with(|| Rc::new(Log::new(self.is_inspectable))).clone();
        let sandbox =
            self.sandbox(log.clone()).module_loader(crate::libraries::loader(Rc::new(files.clone()), script));
        let sandbox = sandbox.resolver(files.clone()).build().map_err(|error| error.in_file(script))?;
        sandbox.set_limits(&self.effective_limits().while_loading());
        let started = sandbox.enter(|lua| {
            let budget = sandbox.budget();
            let folder = Folder::of_script(script, Rc::new(files.clone()), budget.clone());
            let images = Images::new(folder, &self.images, self.late_images.clone());
            let mut factory = Factory::new(lua, budget.clone(), images, self.customs.clone())?;
            factory.places.record_all(self.records_lines || log.is_on.get());
            factory.keeps_going = self.keeps_going;
            let fonts = self.fonts.clone().unwrap_or_else(|| SHARED_FONTS.with(Fonts::clone));
            let kernel = Kernel::install(
                &sandbox,
                factory,
                fonts,
                self.theme.clone(),
                Trace::new(self.tracer.clone()),
            )?;
            kernel.extend(EXTENSIONS);
            kernel.extend(&[&inspector::EXTENSION]);
            self.is_mac.inspect(|&is_mac| kernel.is_mac.set(is_mac));
            lua.set_app_data(self.permissions.clone());
            if self.journal.is_on() {
                lua.set_app_data(self.journal.clone());
            }
            let feeds = self.grants.install(&sandbox, &kernel, &inbox, self.waker.as_ref())?;
            Ok((kernel, Rc::new(feeds)))
        });
        let (kernel, feeds) = started.map_err(|error| error.in_file(script))?;
        Ok(Runtime {
            sandbox,
            kernel,
            feeds,
            inbox,
            files,
            log,
            settings: Rc::new(self),
            script: script.into(),
        })
    }

    fn sandbox(&self, kept: Rc<Log>) -> lanai_sandbox::Builder {
        let mut sandbox = Sandbox::builder().limits(self.limits.clone()).engine(self.engine);
        sandbox = sandbox.prepare(|lua| lua.set_atoms(PROPS.iter().map(|prop| prop.name)));
        let sink = self.log.clone();
        sandbox = sandbox.log(move |level, line| {
            kept.print(level, line);
            match &sink {
                Some(sink) => sink(level, line),
                None => drop(writeln!(io::stderr(), "{}", printable(line))),
            }
        });
        if let Some(waker) = self.waker.clone() {
            sandbox = sandbox.waker(move || waker());
        }
        sandbox.epoch(self.epoch.unwrap_or(std::time::UNIX_EPOCH))
    }
}

impl Ui {
    /// `kept` is the named state of the script that this one replaces.
    pub(super) fn run_script(&mut self, source: &[u8], kept: Option<&[u8]>) -> Result<()> {
        let Runtime { sandbox, kernel, settings, script, .. } = self.runtime.clone();
        if source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source).trim_ascii().is_empty() {
            let message = "the script is empty: it must return a node, as in `return ui.text { \"Hello\" }`";
            return Err(Error::new(ErrorKind::Runtime, message).in_file(&script));
        }
        self.begin_start();
        let began = Instant::now();
        let loaded = sandbox.enter(|lua| {
            let main = kernel.trace.during(lua, Pass::Compile, || sandbox.load(&script, source))?;
            kernel.trace.during(lua, Pass::Script, || {
                if settings.keeps_state {
                    kernel.call::<()>(
                        lua,
                        "keeping",
                        "begin",
                        kept.map(|kept| lua.create_string(kept)).transpose()?,
                    )?;
                }
                if self.runtime.log.is_on.get() {
                    kernel.call::<()>(lua, "inspecting", "watch", true)?;
                }
                self.loading = Some(sandbox.spawn(&main, ())?);
                Ok(self.mount_if_loaded()?)
            })
        });
        self.pay(began);
        loaded.map_err(|error| error.in_file(&script))
    }

    pub(super) fn mount_if_loaded(&mut self) -> Result<()> {
        let Some(outcome) = self.loading.as_ref().and_then(|task| task.take_outcome()) else { return Ok(()) };
        self.loading = None;
        let mounted = outcome.and_then(|mut values| self.mount(values.pop_front().unwrap_or_default()));
        mounted.map_err(|error| error.in_file(&self.runtime.script))
    }

    /// Mounts a node, or the node that a function returns.
    pub(crate) fn mount(&mut self, content: Value) -> Result<()> {
        let driver @ Driver { sandbox, kernel, .. } = &*self.driver;
        let node = content.as_userdata().and_then(|data| data.with_tagged(kernel.factory.tag, Node::clone));
        if node.is_none() && !content.is_function() {
            let got = if content.is_nil() { "nothing".into() } else { format!("a {}", type_name(&content)) };
            let message = format!(
                "the script returned {got}, not a node: end it with something like `return ui.column {{ ... }}`"
            );
            return Err(Error::new(ErrorKind::Runtime, message));
        }
        sandbox.enter(|lua| {
            let root = driver.stage().root;
            match node {
                // With no function in it there is no call for the Luau kernel.
                Some(node) if node.value_count() == 0 => driver
                    .during(Pass::Mount, || driver.stage_mut().mount(lua, &node, 0, root, None).map(drop)),
                _ => {
                    let id = driver.stage().id_of(root);
                    driver.call("root", "mount", (id, content))
                }
            }
        })
    }

    /// Removes all that is mounted, which runs the script's cleanups.
    pub(crate) fn unmount(&mut self) -> Result<()> {
        let driver @ Driver { sandbox, kernel, .. } = &*self.driver;
        let id = driver.stage().root_id();
        let has_cleanups = kernel.has_loaded("root") && self.stopped().is_none();
        let outcome =
            if has_cleanups { sandbox.enter(|_| driver.call("root", "unmount", id)) } else { Ok(()) };
        kernel.stages.remove(&driver.stage());
        outcome
    }
}

#[cfg(test)]
#[test]
fn every_member_of_ui_is_in_the_definitions() {
    let (definitions, runtime) = (Ui::builder().definitions(), Ui::builder().start("").unwrap());
    let (_, declared) = definitions.split_once("declare ui:").unwrap();
    assert_eq!(runtime.kernel.member_names().find(|name| !declared.contains(&format!("\n\t{name}: "))), None);
}
