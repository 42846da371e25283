//! Describes an interface before its script is loaded.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::SystemTime;

use lanai_budget::Limits;
use lanai_sandbox::{Engine, Level, Resolver, Sandbox};
use lanai_scene::Image;
use lanai_scene::text::Fonts;

use super::{Quota, inspector};
use crate::assets::{Customs, LateImages};
use crate::extensions::outside::Permissions;
use crate::grants::{Grants, Inbox, Waker};
use crate::input::Clipboard;
use crate::journal::Journal;
use crate::kernel::Tracer;
use crate::{Custom, Pass, Theme};

type Log = Rc<dyn Fn(Level, &str)>;

/// The settings of a [`Ui`](crate::Ui), and all that its script is granted. Start from
/// [`Ui::builder`](crate::Ui::builder). Clone it to load several scripts alike.
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    pub(crate) grants: Grants,
    pub(crate) limits: Limits,
    pub(super) quota: Option<Quota>,
    /// Made when a script starts, and kept for those that replace it.
    pub(super) inbox: Option<Arc<Inbox>>,
    /// The same.
    pub(super) kept_log: Option<Rc<inspector::Log>>,
    pub(super) size: Option<[f32; 2]>,
    pub(super) theme: Theme,
    pub(super) fonts: Option<Fonts>,
    pub(super) files: Option<Rc<dyn Resolver>>,
    pub(super) images: Vec<(String, Image)>,
    pub(super) late_images: Option<LateImages>,
    pub(super) customs: Customs,
    pub(crate) permissions: Permissions,
    pub(crate) clipboard: Option<Rc<RefCell<dyn Clipboard>>>,
    pub(super) log: Option<Log>,
    pub(super) waker: Option<Waker>,
    pub(super) tracer: Option<Tracer>,
    pub(super) journal: Journal,
    pub(crate) before_timers: Option<Rc<dyn Fn()>>,
    /// Whether keys are as on a Mac, if not as on this machine.
    pub(crate) is_mac: Option<bool>,
    pub(super) engine: Engine,
    pub(super) epoch: Option<SystemTime>,
    pub(super) records_lines: bool,
    pub(super) is_inspectable: bool,
    pub(super) keeps_going: bool,
    pub(super) keeps_state: bool,
    pub(super) shows_errors: bool,
    pub(super) tab_leaves: bool,
}

impl Builder {
    /// How much the script may use.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Has the interface share a quota with the others that are given it.
    pub fn quota(self, quota: &Quota) -> Self {
        Self { quota: Some(quota.clone()), ..self }
    }

    /// The viewport, in logical pixels. By default 800 by 600.
    pub fn size(self, width: f32, height: f32) -> Self {
        Self { size: Some([width, height]), ..self }
    }

    /// The look of controls, where the script provides none.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// The fonts to set text in. By default, all interfaces on a thread share one set, and its caches.
    pub fn fonts(self, fonts: Fonts) -> Self {
        Self { fonts: Some(fonts), ..self }
    }

    /// Where modules and images are read from. By default there are none, or for
    /// [`load_file`](Self::load_file), those in the script's folder.
    pub fn files(self, files: impl Resolver + 'static) -> Self {
        Self { files: Some(Rc::new(files)), ..self }
    }

    /// Gives the script an image, which it shows with `ui.image { src = name }`.
    pub fn image(mut self, name: &str, image: Image) -> Self {
        self.images.push((name.to_owned(), image));
        self
    }

    /// Has `will_give` asked about each `src` that the host has not given, before the files are. If it says yes, the
    /// image is empty until [`Ui::set_image`](crate::Ui::set_image). The name is the script's, so check it.
    pub fn late_images(self, will_give: impl Fn(&str) -> bool + 'static) -> Self {
        Self { late_images: Some(Rc::new(will_give)), ..self }
    }

    /// Gives the script an element, which it shows with `ui.custom { name = name }`.
    pub fn custom(self, name: &str, element: impl Custom + 'static) -> Self {
        self.customs.add(name, Rc::new(element));
        self
    }

    /// Where inputs copy to and paste from. By default the interface has a clipboard of its own.
    pub fn clipboard(self, clipboard: impl Clipboard + 'static) -> Self {
        Self { clipboard: Some(Rc::new(RefCell::new(clipboard))), ..self }
    }

    /// Lets `ui.copy` write to the clipboard, while the script handles a click or a key. By default it cannot.
    pub fn allow_copy(mut self, is_allowed: bool) -> Self {
        self.permissions.copy = is_allowed;
        self
    }

    /// Has `open` called for `ui.open_url`, at most once for each click or key. The URL is the script's, so
    /// check its scheme before acting on it. By default scripts can open nothing.
    pub fn on_open_url(mut self, open: impl Fn(&str) + 'static) -> Self {
        self.permissions.open_url = Some(Rc::new(open));
        self
    }

    /// Where `print` and `warn` go. By default, to standard error.
    pub fn log(self, sink: impl Fn(Level, &str) + 'static) -> Self {
        Self { log: Some(Rc::new(sink)), ..self }
    }

    /// Asks for a frame when a [`Reply`](crate::Reply) or an event is sent, or granted data, an image, a custom
    /// element or a [`call`](crate::Ui::call) changes what is shown. It is called on the thread that did so.
    pub fn waker(self, waker: impl Fn() + Send + Sync + 'static) -> Self {
        Self { waker: Some(Arc::new(waker)), ..self }
    }

    /// Whether Luau is interpreted or compiled to native code, which needs the `native` feature.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// The date that `os.time` gives while the clock is at zero. By default, the start of 1970.
    pub fn epoch(self, epoch: SystemTime) -> Self {
        Self { epoch: Some(epoch), ..self }
    }

    /// Draws errors in a panel over the interface. A script that fails to load then gives an interface that
    /// shows why, rather than an `Err`.
    pub fn show_errors(self, shows_errors: bool) -> Self {
        Self { shows_errors, ..self }
    }

    /// Keeps track of named states, so that [`Ui::reload`](crate::Ui::reload) can carry them over.
    pub fn keep_state(self, keeps_state: bool) -> Self {
        Self { keeps_state, ..self }
    }

    /// Lets Tab leave after the last control, for an interface that sits among the host's own controls.
    pub fn tab_leaves(self, tab_leaves: bool) -> Self {
        Self { tab_leaves, ..self }
    }

    /// Remembers the line that made each node, for [`Ui::inspect`](crate::Ui::inspect). It slows building.
    pub fn record_lines(self, records_lines: bool) -> Self {
        Self { records_lines, ..self }
    }

    /// Lets F12 open the [inspector](crate::Ui::set_inspector_open), and notes from the start what that shows: the
    /// line of each node and state, and the log. It slows building, as [`record_lines`](Self::record_lines) does.
    pub fn inspectable(self, is_inspectable: bool) -> Self {
        Self { is_inspectable, ..self }
    }

    /// Reports a wrong prop or child and leaves it out, rather than raising an error, so that one run finds
    /// many mistakes.
    pub fn keep_going(self, keeps_going: bool) -> Self {
        Self { keeps_going, ..self }
    }

    /// Has `tracer` called whenever work passes from one kind to another, for a profiler.
    pub fn trace(self, tracer: impl Fn(Pass, &Sandbox) + 'static) -> Self {
        Self { tracer: Some(Rc::new(tracer)), ..self }
    }
}

impl std::fmt::Debug for Builder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Builder").field("limits", &self.limits).finish_non_exhaustive()
    }
}
