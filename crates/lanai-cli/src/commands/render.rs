//! `lanai render`: a script's first frame as an image.

use std::path::PathBuf;

use crate::failure::Failure;
use crate::output::replace_file;
use crate::script::{ScriptArgs, Viewport};

/// Draws a script's first frame as PNG or SVG
#[derive(clap::Args)]
pub(crate) struct Render {
    /// The image to write: a name that ends in .png or .svg. It is left as it was if the script fails
    #[arg(short, long, value_name = "IMAGE", value_parser = parse_output)]
    output: (PathBuf, Format),
    #[command(flatten)]
    viewport: Viewport,
    /// Pixels of the image to each logical pixel
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_scale)]
    scale: f32,
    #[command(flatten)]
    script: ScriptArgs,
}

#[derive(Clone, Copy)]
enum Format {
    Png,
    Svg,
}

fn parse_output(text: &str) -> Result<(PathBuf, Format), &'static str> {
    let path = PathBuf::from(text);
    match path.extension() {
        Some(ending) if ending.eq_ignore_ascii_case("png") => Ok((path, Format::Png)),
        Some(ending) if ending.eq_ignore_ascii_case("svg") => Ok((path, Format::Svg)),
        _ => Err("the name must end in .png or .svg"),
    }
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    let scale = text.parse().ok().filter(|scale: &f32| scale.is_normal() && *scale > 0.0);
    scale.ok_or("expected a number above 0, such as 2 or 1.5")
}

impl Render {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let script = self.script.open()?;
        let ui = script.show(script.builder(&self.viewport))?;
        let (path, format) = self.output;
        let image = match format {
            Format::Png => ui.to_pixmap(self.scale).map(|pixmap| pixmap.to_png()),
            Format::Svg => ui.to_svg(self.scale).map(String::into_bytes),
        };
        replace_file(&path, &image.map_err(|error| error.in_file(&script.name))?)
    }
}
