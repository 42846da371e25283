//! Gets a frame's pixels into the window.

mod cpu;
#[cfg(feature = "gpu")]
mod gpu;

use std::num::NonZeroU32;
use std::sync::Arc;

use lanai::Ui;
use lanai::paint::View;
use winit::window::Window;

use crate::Error;

pub(crate) trait Presenter {
    /// Shows the view's damage, if it has any, and all of the frame if the window is exposed or of a new size.
    /// Returns false if that takes another frame, as when the script was stopped for what drawing cost.
    fn show(
        &mut self,
        ui: &mut Ui,
        size: [NonZeroU32; 2],
        view: View,
        is_exposed: bool,
    ) -> Result<bool, Error>;
}

pub(crate) fn open(window: &Arc<Window>) -> Result<Box<dyn Presenter>, Error> {
    // Any crate in a build can turn the feature on, so it must not make a GPU necessary.
    #[cfg(feature = "gpu")]
    match gpu::Gpu::new(window) {
        Ok(gpu) => return Ok(Box::new(gpu)),
        Err(cause) => eprintln!("drawing on the CPU: {cause}"),
    }
    Ok(Box::new(cpu::Cpu::new(window).map_err(Error::system)?))
}
