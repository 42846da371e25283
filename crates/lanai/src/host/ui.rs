//! A running interface.

use std::time::Duration;

use lanai_budget::{Budget, Held};
use lanai_paint::{Painter, Pixmap, View};
use lanai_sandbox::{Error, ErrorKind, Result, Sandbox, Task};
use lanai_scene::{Color, DisplayList, Rect};
use mlua::{ExternalResult, Value};

use super::{Builder, Frame, NodeInfo};
use crate::Theme;
use crate::input::{Driver, Input};
use crate::node::{Built, Node};

/// A script's interface: give it a size, input and the time, and it gives frames.
///
/// Nothing that the script does makes a method hang or panic. An ordinary error is kept for
/// [`take_errors`](Self::take_errors), and the interface goes on. Reaching a limit
/// [stops](Self::stopped) it, and the last good frame stays.
pub struct Ui {
    pub(crate) driver: Driver,
    /// The script's name and task, while it waits before it has returned its node.
    loading: Option<(String, Task)>,
    stopped: Option<Error>,
    /// The last good frame, and a list to build the next one in.
    list: DisplayList,
    spare: DisplayList,
    lists_held: Option<Held>,
    background: Option<Color>,
}

impl Ui {
    /// Starts to describe an interface.
    pub fn builder() -> Builder {
        Builder::default()
    }

    pub(super) fn new(driver: Driver) -> Self {
        let (list, spare) = Default::default();
        Self { driver, loading: None, stopped: None, list, spare, lists_held: None, background: None }
    }

    pub(super) fn run_script(&mut self, name: &str, source: &[u8]) -> Result<()> {
        let sandbox = self.driver.sandbox.clone();
        let loaded = sandbox.enter(|_| {
            self.loading = Some((name.to_owned(), sandbox.spawn(&sandbox.load(name, source)?, ())?));
            Ok(self.mount_if_loaded()?)
        });
        loaded.map_err(|error| error.in_file(name))
    }

    fn mount_if_loaded(&mut self) -> Result<()> {
        let Some(outcome) = self.loading.as_ref().and_then(|(_, task)| task.take_outcome()) else {
            return Ok(());
        };
        let name = self.loading.take().map(|(name, _)| name).unwrap_or_default();
        outcome
            .and_then(|mut values| self.mount(values.pop_front().unwrap_or_default()))
            .map_err(|error| error.in_file(&name))
    }

    /// Mounts a node, or the node that a function returns.
    pub(crate) fn mount(&mut self, content: Value) -> Result<()> {
        let Driver { sandbox, kernel, .. } = &self.driver;
        let node = content.as_userdata().and_then(|data| data.with_tagged(kernel.factory.tag, Node::clone));
        if node.is_none() && !content.is_function() {
            let got = if content.is_nil() {
                "nothing".into()
            } else {
                format!("a {}", content.type_name().replace("integer", "number"))
            };
            let message = format!(
                "the script returned {got}, not a node: end it with something like `return ui.column {{ ... }}`"
            );
            return Err(Error::new(ErrorKind::Runtime, message));
        }
        sandbox.enter(|lua| {
            let root = self.driver.read().root;
            match node {
                // With no function in it there is no call for the Luau kernel.
                Some(Node(description)) if !description.has_values => self
                    .driver
                    .write()
                    .mount(lua, &kernel.fonts, Built { description, values: None }, root, None)
                    .map(drop),
                _ => {
                    let id = self.driver.read().id_of(root);
                    kernel.call(lua, "root", "mount", (id, content))
                }
            }
        })
    }

    /// Removes all that is mounted, which runs the script's cleanups.
    pub(crate) fn unmount(&mut self) -> Result<()> {
        let Driver { sandbox, kernel, stage, .. } = &self.driver;
        let id = self.driver.read().id_of(self.driver.read().root);
        let outcome = match kernel.has_loaded("root") && self.stopped.is_none() {
            true => sandbox.enter(|lua| kernel.call(lua, "root", "unmount", id)),
            false => Ok(()),
        };
        kernel.stages.remove(stage);
        outcome
    }

    /// Does `work` as one entry into the sandbox, unless the script has been stopped. A limit stops it.
    pub(crate) fn enter<T: Default>(&mut self, work: impl FnOnce(&mut Self) -> mlua::Result<T>) -> T {
        if self.stopped.is_some() {
            return T::default();
        }
        let sandbox = self.driver.sandbox.clone();
        sandbox.enter(|_| work(self)).unwrap_or_else(|error| {
            if let ErrorKind::Limit(_) = error.kind() {
                self.stopped = Some(error.clone());
            }
            sandbox.report(error);
            T::default()
        })
    }

    /// Sets the viewport, in logical pixels.
    pub fn resize(&mut self, width: f32, height: f32) {
        self.driver.write().size = [width, height].map(|length| if length > 0.0 { length } else { 0.0 });
    }

    /// The viewport's width and height.
    pub fn size(&self) -> [f32; 2] {
        self.driver.read().size
    }

    /// Changes the look of controls, where the script provides none.
    pub fn set_theme(&mut self, theme: Theme) {
        self.enter(|ui| {
            let Driver { sandbox, kernel, .. } = &ui.driver;
            ui.driver.write().set_host_theme(&theme).into_lua_err()?;
            kernel.theme.replace(theme);
            if kernel.has_loaded("theming") {
                kernel.call(sandbox.lua(), "theming", "host_changed", ())
            } else {
                Ok(())
            }
        });
    }

    /// Acts on one input, at the time of the last frame, and says whether the interface took it. The
    /// pointer is taken by a handler, a control or a painted background; a key, by whatever uses it.
    pub fn handle(&mut self, input: &Input) -> bool {
        self.enter(|ui| ui.driver.handle(input))
    }

    /// Brings the interface to the time `now`, counted from any moment that the host likes to call zero.
    pub fn frame(&mut self, now: Duration) -> Frame<'_> {
        let damage = self.enter(|ui| {
            ui.driver.advance_to(now)?;
            ui.mount_if_loaded()?;
            ui.driver.settle()?;
            ui.paint().into_lua_err()
        });
        if damage.is_some() {
            std::mem::swap(&mut self.list, &mut self.spare);
            self.background = Some(self.driver.read().theme.background);
        }
        let stage = self.driver.read();
        let is_running = self.stopped.is_none();
        Frame {
            list: &self.list,
            background: self.background.unwrap_or(stage.theme.background),
            damage,
            next: self.next_frame(),
            cursor: if is_running { stage.cursor() } else { Default::default() },
            caret: stage.caret().filter(|_| is_running),
        }
    }

    /// If anything looks different, fills the spare list and says where.
    fn paint(&mut self) -> Result<Option<Rect>, lanai_budget::Exceeded> {
        let mut stage = self.driver.write();
        let viewport = Rect::new(0.0, 0.0, stage.size[0], stage.size[1]);
        let damage = stage.scene.take_damage();
        let damage = if self.background == Some(stage.theme.background) { damage } else { Some(viewport) };
        if damage.is_some() {
            self.spare.clear();
            stage.scene.paint(&mut self.spare, viewport)?;
            self.spare.check_cost(viewport, &stage.budget)?;
            self.lists_held = None;
            self.lists_held = Some(stage.budget.lease(self.list.bytes() + self.spare.bytes())?);
        }
        Ok(damage)
    }

    pub(crate) fn next_frame(&self) -> Option<Duration> {
        let Driver { sandbox, kernel, .. } = &self.driver;
        let animation = kernel.animations.due().and_then(|due| Duration::try_from_secs_f64(due).ok());
        sandbox.next_deadline().into_iter().chain(animation).min().filter(|_| self.stopped.is_none())
    }

    /// The time of the last frame.
    pub fn now(&self) -> Duration {
        self.driver.sandbox.now()
    }

    /// Makes the first frame, for a host with no clock. If the script waits before it returns its node,
    /// time jumps ahead until it has. Fails with the first error that the script has had.
    pub fn first_frame(&mut self) -> Result<Frame<'_>> {
        self.enter(|ui| {
            while let Some((name, _)) = &ui.loading {
                let never = || {
                    Error::new(ErrorKind::Pending, "the script waits for ever before it returns a node")
                        .in_file(name)
                };
                ui.driver.advance_to(ui.driver.sandbox.next_deadline().ok_or_else(never)?)?;
                ui.mount_if_loaded()?;
            }
            Ok(())
        });
        self.frame(self.now());
        match self.stopped.clone().or_else(|| self.take_errors().into_iter().next()) {
            Some(error) => Err(error),
            None => Ok(self.frame(self.now())),
        }
    }

    /// Takes the errors that the script has had since the last call, the earliest first.
    pub fn take_errors(&mut self) -> Vec<Error> {
        self.driver.sandbox.take_errors()
    }

    /// The limit that stopped the script, if one has. Load it again to start afresh.
    pub fn stopped(&self) -> Option<&Error> {
        self.stopped.as_ref()
    }

    /// The tree as the last frame laid it out, from the script's root.
    pub fn inspect(&self) -> Option<NodeInfo> {
        let stage = self.driver.read();
        stage.root_box().map(|root| NodeInfo::of(&stage, root))
    }

    /// Draws the last frame, with `scale` pixels to each logical one.
    pub fn to_pixmap(&self, scale: f32) -> Result<Pixmap> {
        self.draw(scale, |view, budget| {
            let [width, height] = self.size().map(|length| (length * scale).round().max(1.0) as u32);
            // Its size is the host's choice, so it does not count against the script.
            let mut pixmap = Pixmap::new(width, height, &Budget::new(no_memory_limit()))?;
            Painter::new().paint(&self.list, &mut pixmap, view, budget).map(|_| pixmap)
        })
    }

    /// Writes the last frame as SVG, in which text stays text.
    pub fn to_svg(&self, scale: f32) -> Result<String> {
        self.draw(scale, |view, budget| lanai_paint::to_svg(&self.list, self.size().into(), view, budget))
    }

    fn draw<T>(
        &self,
        scale: f32,
        draw: impl FnOnce(&View, &Budget) -> Result<T, lanai_budget::Exceeded>,
    ) -> Result<T> {
        let view = View::new(scale, self.background.unwrap_or(self.driver.read().theme.background));
        self.sandbox().enter(|_| draw(&view, self.sandbox().budget()).into_lua_err())
    }

    /// The script's sandbox, for its budget and memory, or to evaluate code in the live session.
    pub fn sandbox(&self) -> &Sandbox {
        &self.driver.sandbox
    }
}

fn no_memory_limit() -> lanai_budget::Limits {
    let mut limits = lanai_budget::Limits::default();
    (limits.memory, limits.allocation) = (None, usize::MAX);
    limits
}

impl std::fmt::Debug for Ui {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ui")
            .field("size", &self.size())
            .field("stopped", &self.stopped)
            .finish_non_exhaustive()
    }
}
