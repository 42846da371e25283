//! What a host program uses: it loads a script, passes in size, input and time, and gets frames.

mod builder;
mod drawing;
mod granting;
mod inspect;
mod load;
mod panel;
mod reload;
mod ui;
mod user_state;

pub use builder::Builder;
pub use inspect::NodeInfo;
pub(crate) use load::Runtime;
pub use ui::Ui;
