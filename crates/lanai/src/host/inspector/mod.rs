//! The inspector: a second interface, with a VM of its own, that is drawn over the script's. Its script is in
//! `inspector/`. It has the whole viewport, and the script that it inspects gets the part that it leaves clear.

mod console;
mod details;
mod log;
mod outline;
mod panel;
mod routing;
mod spelling;
mod subject;
mod timings;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use lanai_sandbox::{Result, Sandbox};
use lanai_scene::{DisplayList, Rect};

pub(crate) use log::Log;
pub(super) use subject::EXTENSION;

use super::Ui;
use crate::Pass;
use crate::frame::{self, Frame};
use crate::grants::{Data, Events};
use crate::journal::Act;
use routing::Routing;
use subject::Subject;

pub(super) struct Inspector {
    pub(super) panel: Ui,
    /// The script's frame, with the panel's over it.
    pub(super) list: DisplayList,
    pub(super) routing: Routing,
    /// The time that the host last gave. The clock of a script that is stopped stands still.
    pub(super) now: Duration,
    subject: Rc<Subject>,
    /// Changes when the panel should look at the script again.
    tick: Data<u64>,
    repaints: Events<[f32; 4]>,
    /// When the script last asked to have a frame.
    due: Option<Duration>,
    /// Whether it has had input or a line from the console since the last frame.
    is_stirred: bool,
}

impl Ui {
    /// Opens or closes the inspector, a panel that shows the script's nodes, states, log and frames. It takes a part
    /// of the viewport, and the input that is aimed at it.
    ///
    /// It knows the lines and states of what is made while it is open. To know all, make the interface
    /// [inspectable](crate::Builder::inspectable).
    pub fn set_inspector_open(&mut self, is_open: bool) {
        if is_open == self.is_inspector_open() {
            return;
        }
        let [width, height] = self.size();
        self.inspector = None;
        if is_open {
            match Inspector::new(self) {
                Ok(inspector) => self.inspector = Some(Box::new(inspector)),
                Err(error) => self.sandbox().report(error),
            }
        }
        self.follow_inspector();
        self.resize(width, height);
    }

    /// Whether the [inspector](Self::set_inspector_open) is open.
    pub fn is_inspector_open(&self) -> bool {
        self.inspector.is_some()
    }

    /// Has this VM note and time what the inspector needs, or no longer.
    pub(super) fn follow_inspector(&mut self) {
        self.watch(self.is_inspector_open() || self.runtime.settings.is_inspectable);
        let driver = &self.driver;
        driver.kernel.trace.set_second(self.inspector.as_mut().map(|inspector| {
            *inspector.subject.driver.borrow_mut() = driver.clone();
            inspector.is_stirred = true;
            let timings = inspector.subject.timings.clone();
            Rc::new(move |pass: Pass, _: &Sandbox| timings.borrow_mut().switch(pass)) as _
        }));
        self.panel.redraw();
    }

    pub(crate) fn watch(&self, is_watched: bool) {
        let (driver, settings) = (&self.driver, &self.runtime.settings);
        if self.runtime.log.is_on.replace(is_watched) != is_watched {
            self.note(|| Act::Watch(is_watched));
            driver.kernel.factory.places.record_all(is_watched || settings.records_lines);
            driver.sandbox.enter(|_| driver.call::<()>("inspecting", "watch", is_watched)).ok();
        }
    }

    /// Gives the panel this viewport, and says how much of it is left for the script.
    pub(super) fn dock(&mut self, size: [f32; 2]) -> [f32; 2] {
        let Some(Inspector { panel, .. }) = self.inspector.as_deref_mut() else { return size };
        if panel.size() != size {
            panel.resize(size[0], size[1]);
            panel.enter(|panel| frame::update(&panel.driver));
        }
        panel::clear_size(panel).unwrap_or(size)
    }

    /// Lets the panel follow the script's frame, and puts the two together.
    #[cold]
    pub(super) fn present_with(&mut self, mut inspector: Box<Inspector>, damage: Option<Rect>) -> Frame<'_> {
        let (now, [width, height]) = (self.now().max(inspector.now), self.size());
        let Frame { damage, has_changed, next, cursor, caret, is_password, is_put_off, .. } =
            self.present(damage);
        let Inspector { panel, list, routing, subject, tick, repaints, due, is_stirred, .. } =
            &mut *inspector;

        let was_due = std::mem::replace(due, next).is_some_and(|due| due <= now);
        let has_worked = std::mem::take(is_stirred) | subject.log.take_change() || was_due || has_changed;
        let repainted = damage.map(|it| it.intersection(Rect::new(0.0, 0.0, width, height)));
        let repainted = repainted.filter(|it| !it.is_empty()).map(|Rect { x, y, w, h }| [x, y, w, h]);
        if subject.timings.borrow_mut().end_frame(has_worked, repainted) {
            tick.update(|tick| *tick += 1);
        }
        if let Some(area) = repainted {
            repaints.send(&area);
        }

        let own = panel.frame(now);
        let damage = damage.into_iter().chain(own.damage).reduce(Rect::union);
        if damage.is_some() {
            list.clone_from(self.list());
            list.copy_from(own.list, 0..own.list.items().len());
        }
        let has_changed = has_changed || own.has_changed;
        let next = next.into_iter().chain(own.next).min();
        let cursor = if routing.has_pointer { own.cursor } else { cursor };
        let (caret, is_password) = if routing.has_keys { (own.caret, false) } else { (caret, is_password) };
        self.inspector = Some(inspector);
        let (list, background) = (self.list(), self.background());
        Frame { list, background, damage, has_changed, next, cursor, caret, is_password, is_put_off }
    }
}

impl Inspector {
    fn new(inspected: &Ui) -> Result<Self> {
        let subject = Rc::new(Subject {
            driver: RefCell::new(inspected.driver.clone()),
            log: inspected.runtime.log.clone(),
            timings: Rc::default(),
            requests: RefCell::default(),
        });
        let (tick, repaints) = (Data::new(0), Events::new());
        let panel = panel::load(inspected, &subject, &tick, &repaints)?;
        let (list, routing) = (inspected.list().clone(), Routing::new(inspected.panel.pointer));
        Ok(Self {
            panel,
            list,
            routing,
            now: Duration::ZERO,
            subject,
            tick,
            repaints,
            due: None,
            is_stirred: true,
        })
    }
}
