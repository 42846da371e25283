//! The window itself: its cursor, and what it has yet to show.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use lanai::paint::View;
use lanai::{Color, CursorIcon, Frame, Rect, Ui};
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use crate::Error;
use crate::app::Message;
use crate::present::{self, Presenter};

pub(crate) struct Screen {
    pub(crate) window: Arc<Window>,
    pub(crate) reader: accesskit_winit::Adapter,
    /// The time between the display's frames.
    pub(crate) interval: Duration,
    presenter: Box<dyn Presenter>,
    damage: Option<Rect>,
    /// Whether the system has lost what was shown.
    is_exposed: bool,
    background: Color,
    cursor: CursorIcon,
}

impl Screen {
    pub(crate) fn open(
        events: &ActiveEventLoop,
        title: &str,
        [width, height]: [f32; 2],
        proxy: EventLoopProxy<Message>,
    ) -> Result<Self, Error> {
        let attributes =
            Window::default_attributes().with_title(title).with_inner_size(LogicalSize::new(width, height));
        // AccessKit must be there before the window is first shown.
        let window = Arc::new(events.create_window(attributes.with_visible(false)).map_err(Error::system)?);
        let reader = accesskit_winit::Adapter::with_event_loop_proxy(events, &window, proxy);
        window.set_visible(true);
        let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        Ok(Self {
            presenter: present::open(&window)?,
            interval: Duration::from_secs(1000) / rate.filter(|&rate| rate > 0).unwrap_or(60_000),
            window,
            reader,
            damage: None,
            is_exposed: true,
            background: Color::WHITE,
            cursor: CursorIcon::Default,
        })
    }

    pub(crate) fn logical_size(&self) -> LogicalSize<f32> {
        self.window.inner_size().to_logical(self.window.scale_factor())
    }

    pub(crate) fn expose(&mut self) {
        self.is_exposed = true;
    }

    /// Takes note of a frame, to draw with the next [`show`](Self::show).
    pub(crate) fn follow(&mut self, frame: &Frame) {
        self.damage = self.damage.into_iter().chain(frame.damage).reduce(Rect::union);
        self.background = frame.background;
        if std::mem::replace(&mut self.cursor, frame.cursor) != frame.cursor {
            self.window.set_cursor(frame.cursor);
        }
    }

    /// Paints and shows what has been damaged. Returns false if another frame is needed for that.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> Result<bool, Error> {
        let (size, scale) = (self.window.inner_size(), self.window.scale_factor() as f32);
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height)) else {
            return Ok(true);
        };
        let view = View::new(scale, self.background).with_damage(self.damage.take());
        let is_shown = self.presenter.show(ui, [width, height], view, self.is_exposed)?;
        self.is_exposed = !is_shown;
        Ok(is_shown)
    }
}
