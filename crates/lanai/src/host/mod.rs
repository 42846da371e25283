//! What a host program uses: it loads a script, passes in size, input and time, and gets frames.

mod builder;
mod frame;
mod inspect;
mod ui;

pub use builder::Builder;
pub(crate) use builder::Runtime;
pub use frame::Frame;
pub use inspect::NodeInfo;
pub use ui::Ui;
