//! What a host program uses: it loads a script, passes in size, input and time, and gets frames.

mod account;
mod builder;
mod drawing;
mod files;
mod granting;
mod inspect;
mod inspector;
mod load;
mod pacing;
mod panel;
mod quota;
mod recording;
mod reload;
mod replaying;
mod talking;
mod ui;
mod user_state;

pub use account::Usage;
pub use builder::Builder;
pub use inspect::NodeInfo;
pub(crate) use load::Runtime;
pub use quota::Quota;
pub use ui::Ui;
