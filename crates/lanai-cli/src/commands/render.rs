//! `lanai render`: a script's first frame as an image.

use std::path::PathBuf;

use lanai::display::{Item, Radii};
use lanai::paint::{Painter, Pixmap, View};
use lanai::{Color, DisplayList, NodeInfo, Rect, Ui};

use crate::failure::Failure;
use crate::output::replace_file;
use crate::script::{ScriptArgs, Viewport};

/// The colours of outlines, by depth in the tree.
const OUTLINES: [Color; 4] =
    [Color::rgb(230, 60, 90), Color::rgb(30, 140, 240), Color::rgb(30, 170, 90), Color::rgb(235, 140, 20)];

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
    /// Draws a line around every box
    #[arg(long)]
    outline: bool,
    #[command(flatten)]
    script: ScriptArgs,
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Png,
    Svg,
}

pub(super) fn parse_output(text: &str) -> Result<(PathBuf, Format), &'static str> {
    let path = PathBuf::from(text);
    match path.extension() {
        Some(ending) if ending.eq_ignore_ascii_case("png") => Ok((path, Format::Png)),
        Some(ending) if ending.eq_ignore_ascii_case("svg") => Ok((path, Format::Svg)),
        _ => Err("the name must end in .png or .svg"),
    }
}

pub(super) fn parse_scale(text: &str) -> Result<f32, &'static str> {
    let scale = text.parse().ok().filter(|scale: &f32| scale.is_normal() && *scale > 0.0);
    scale.ok_or("expected a number above 0, such as 2 or 1.5")
}

impl Render {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let script = self.script.open()?;
        let mut ui = script.show(script.builder(&self.viewport))?;
        ui.set_scale(self.scale);
        ui.first_frame().map_err(|error| error.in_file(&script.name))?;
        let image = draw(&mut ui, self.output.1, self.scale, self.outline);
        replace_file(&self.output.0, &image.map_err(|error| error.in_file(&script.name))?)
    }
}

/// The bytes of an image of the interface as it is now.
pub(super) fn draw(ui: &mut Ui, format: Format, scale: f32, has_outlines: bool) -> lanai::Result<Vec<u8>> {
    let ([width, height], root) = (ui.size(), has_outlines.then(|| ui.inspect()).flatten());
    let sandbox = ui.sandbox().clone();
    let frame = ui.frame(ui.now());
    let (mut list, view) = (frame.list.clone(), View::new(scale, frame.background));
    root.inspect(|root| add_outlines(&mut list, root, 0, Rect::new(0.0, 0.0, width, height)));

    let budget = sandbox.budget();
    if let Format::Svg = format {
        return Ok(sandbox
            .enter(|_| Ok(lanai::paint::to_svg(&list, (width, height), &view, budget)))??
            .into_bytes());
    }
    let mut pixmap = Pixmap::new((width * scale).round() as u32, (height * scale).round() as u32, budget)?;
    sandbox.enter(|_| Ok(Painter::new().paint(&list, &mut pixmap, &view, budget)))??;
    Ok(pixmap.to_png())
}

fn add_outlines(list: &mut DisplayList, node: &NodeInfo, depth: usize, viewport: Rect) {
    if node.bounds.intersects(viewport) {
        let color = OUTLINES[depth % OUTLINES.len()];
        list.push(Item::Border { rect: node.bounds, radii: Radii::ZERO, width: 1.0, color });
    }
    node.children.iter().for_each(|child| add_outlines(list, child, depth + 1, viewport));
}
