//! The workloads that Lanai and its peer both run. Each side implements [`Runtime`]; what is run, and
//! where each phase begins and ends, is decided here for both.
#![forbid(unsafe_code)]

mod meter;
mod workload;

pub use meter::{Meter, resident_bytes};
pub use workload::*;

/// A library that runs scripted interfaces. A value holds what its interfaces share, such as fonts.
pub trait Runtime {
    /// One interface. Dropping it is the teardown.
    type Ui;

    /// Finds fonts.
    fn new() -> Self;

    /// The workload's script, in this runtime's API.
    fn script(workload: &Workload) -> String {
        workload.script()
    }

    /// Starts a VM and runs the script.
    fn build(&self, script: &str, workload: &Workload) -> Self::Ui;

    /// Mounts what the script returned, lays it out with shaped text, and makes a frame ready to draw.
    fn mount(&self, ui: &mut Self::Ui);

    /// Lets one [`FRAME`] pass, in which the script makes its change, and makes the next frame ready to draw.
    fn step(&self, ui: &mut Self::Ui);

    /// Gets ready for one of the table's [`OPERATIONS`], as by putting the pointer over what it clicks.
    fn aim(&self, ui: &mut Self::Ui, action: &str);

    /// Does it, and makes the next frame ready to draw.
    fn act(&self, ui: &mut Self::Ui, action: &str);

    /// What the interface shows. Panics if the script has had an error.
    fn outcome(&self, ui: &mut Self::Ui) -> Outcome;
}

/// Enough of a laid-out interface to tell whether both sides did the same work.
#[derive(Debug, Default)]
pub struct Outcome {
    /// The lowest edge of any node that has no children.
    pub height: f32,
    /// The first text in the tree.
    pub first_text: String,
}

impl Outcome {
    /// Takes in the next node without children, in tree order.
    pub fn add_leaf(&mut self, bottom: f32, text: Option<&str>) {
        self.height = self.height.max(bottom);
        if self.first_text.is_empty() {
            self.first_text = text.unwrap_or_default().to_owned();
        }
    }
}

/// Reads the command line `NAME[:KIND] [SIZE]`.
pub fn arguments() -> (String, Option<usize>) {
    let mut arguments = std::env::args().skip(1);
    let name = arguments.next().unwrap_or_default();
    (name, arguments.next().map(|size| size.parse().expect("the size is a whole number")))
}
