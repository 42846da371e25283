//! What a host program uses: it loads a script, passes in size, input and time, and gets frames.

mod builder;
mod drawing;
mod frame;
mod inspect;
mod load;
mod panel;
mod reload;
mod ui;
mod whereabouts;

pub use builder::Builder;
pub use frame::Frame;
pub use inspect::NodeInfo;
pub(crate) use load::Runtime;
pub use ui::Ui;
