//! The window itself, and its pixels.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;

use lanai::paint::{Painter, Pixmap, View};
use lanai::{Budget, Color, CursorIcon, Frame, Rect, Ui};
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use crate::Error;
use crate::app::Message;

pub(crate) struct Screen {
    pub(crate) window: Rc<Window>,
    pub(crate) reader: accesskit_winit::Adapter,
    /// The time between the display's frames.
    pub(crate) interval: Duration,
    surface: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    painter: Painter,
    /// What was last painted, and at which scale.
    pixels: Option<(Pixmap, f32)>,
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
        let window = Rc::new(events.create_window(attributes.with_visible(false)).map_err(Error::system)?);
        let reader = accesskit_winit::Adapter::with_event_loop_proxy(events, &window, proxy);
        window.set_visible(true);
        let context = softbuffer::Context::new(window.clone()).map_err(Error::system)?;
        let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        Ok(Self {
            surface: softbuffer::Surface::new(&context, window.clone()).map_err(Error::system)?,
            interval: Duration::from_secs(1000) / rate.filter(|&rate| rate > 0).unwrap_or(60_000),
            window,
            reader,
            painter: Painter::new(),
            pixels: None,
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

    /// Paints and shows what has been damaged. Returns false if the script was stopped for what that cost.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> Result<bool, Error> {
        let (size, scale) = (self.window.inner_size(), self.window.scale_factor() as f32);
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height)) else {
            return Ok(true);
        };
        let whole = Rect::new(0.0, 0.0, size.width as f32, size.height as f32);
        let fits = |(pixmap, at): &(Pixmap, f32)| {
            (pixmap.width(), pixmap.height(), *at) == (size.width, size.height, scale)
        };
        let (mut pixmap, damage) = match self.pixels.take().filter(fits) {
            Some((pixmap, _)) => (pixmap, self.damage.take()),
            None => {
                self.surface.resize(width, height).map_err(Error::system)?;
                self.damage = None;
                let pixmap =
                    Pixmap::new(size.width, size.height, &Budget::default()).map_err(Error::system)?;
                (pixmap, Some(Rect::new(0.0, 0.0, whole.w / scale, whole.h / scale)))
            }
        };
        let view = View::new(scale, self.background).with_damage(damage);
        if damage.is_some() && ui.paint(&mut self.painter, &mut pixmap, &view).is_err() {
            return Ok(false);
        }
        let painted =
            damage.map(|it| Rect::new(it.x * scale, it.y * scale, it.w * scale, it.h * scale).inflate(2.0));
        if let Some(area) = if std::mem::take(&mut self.is_exposed) { Some(whole) } else { painted } {
            self.present(&pixmap, area.intersection(whole), whole).map_err(Error::system)?;
        }
        self.pixels = Some((pixmap, scale));
        Ok(true)
    }

    /// Copies an area, in device pixels, to the window.
    fn present(
        &mut self,
        pixmap: &Pixmap,
        area: Rect,
        whole: Rect,
    ) -> Result<(), softbuffer::SoftBufferError> {
        let mut buffer = self.surface.buffer_mut()?;
        let area = if buffer.age() == 1 { area } else { whole };
        let [left, top, right, bottom] =
            [area.x, area.y, area.right(), area.bottom()].map(|edge| edge as u32);
        let Some((width, height)) =
            NonZeroU32::new(right.saturating_sub(left)).zip(NonZeroU32::new(bottom.saturating_sub(top)))
        else {
            return Ok(());
        };
        let (pixels, _) = pixmap.data().as_chunks::<4>();
        for row in (top..bottom).map(|y| (y * pixmap.width() + left) as usize) {
            let span = row..row + width.get() as usize;
            for (to, &rgba) in buffer[span.clone()].iter_mut().zip(&pixels[span]) {
                *to = u32::from_be_bytes(rgba) >> 8;
            }
        }
        self.window.pre_present_notify();
        buffer.present_with_damage(&[softbuffer::Rect { x: left, y: top, width, height }])
    }
}
