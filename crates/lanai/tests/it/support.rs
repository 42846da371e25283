use std::cell::RefCell;
use std::rc::Rc;

use lanai::testing::Screen;
use lanai::{Builder, Fonts, Limits, Ui};

thread_local! {
    static FONTS: Fonts = Fonts::embedded();
}

pub(crate) fn fonts() -> Fonts {
    FONTS.with(Fonts::clone)
}

/// With no time limit, since an unoptimised build on a busy machine can take any time.
pub(crate) fn limited(change: impl FnOnce(&mut Limits)) -> Builder {
    let mut limits = Limits::default();
    limits.time = None;
    change(&mut limits);
    Ui::builder().size(400.0, 300.0).fonts(fonts()).limits(limits)
}

pub(crate) fn builder() -> Builder {
    limited(|_| ())
}

#[track_caller]
pub(crate) fn show(builder: Builder, source: &str) -> Screen {
    Screen::new(builder.load("main.luau", source).unwrap()).unwrap()
}

pub(crate) fn texts(screen: &mut Screen) -> String {
    screen.texts().unwrap().join(",")
}

/// Runs code in the script's session, where its globals are.
#[track_caller]
pub(crate) fn eval(screen: &mut Screen, code: &str) {
    screen.ui().sandbox().eval::<()>("console", code).unwrap();
}

/// What a script has printed.
#[derive(Clone, Default)]
pub(crate) struct Printed(Rc<RefCell<Vec<String>>>);

impl Printed {
    pub(crate) fn of(&self, builder: Builder) -> Builder {
        let lines = self.0.clone();
        builder.log(move |_, line| lines.borrow_mut().push(line.to_owned()))
    }

    pub(crate) fn take(&self) -> String {
        self.0.take().join(",")
    }
}

pub(crate) fn seeds(count: u64) -> std::ops::Range<u64> {
    0..std::env::var("LANAI_SEEDS").map_or(count, |count| count.parse().unwrap())
}
