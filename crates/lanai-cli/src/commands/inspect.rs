//! `lanai inspect`: the laid-out tree, for a person or a program.

use std::io::{self, Write};

use lanai::{NodeInfo, Rect};
use lanai_sandbox::printable;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::failure::Failure;
use crate::output::{print_json, to_stdout};
use crate::script::{ScriptArgs, Viewport};

/// How many characters of a text the readable tree shows.
const EXCERPT: usize = 48;

/// Prints a script's laid-out tree, with the line that made each node
#[derive(clap::Args)]
pub(crate) struct Inspect {
    /// Prints {kind, x, y, w, h, children}, with id and text where they are set
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    viewport: Viewport,
    #[command(flatten)]
    script: ScriptArgs,
}

impl Inspect {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let script = self.script.open()?;
        let root = script.show(script.builder(&self.viewport).record_lines(!self.json))?.inspect();
        if self.json {
            print_json(&root.as_ref().map(Json))
        } else {
            to_stdout(|out| write_tree(out, root.as_ref()))
        }
    }
}

struct Json<'a>(&'a NodeInfo);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let NodeInfo { kind, bounds, id, text, children, .. } = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", kind)?;
        for (key, value) in [("id", id), ("text", text)] {
            value.iter().try_for_each(|value| map.serialize_entry(key, value))?;
        }
        for (key, value) in [("x", bounds.x), ("y", bounds.y), ("w", bounds.w), ("h", bounds.h)] {
            map.serialize_entry(key, &value)?;
        }
        map.serialize_entry("children", &children.iter().map(Json).collect::<Vec<_>>())?;
        map.end()
    }
}

pub(super) fn write_tree(out: &mut dyn Write, root: Option<&NodeInfo>) -> io::Result<()> {
    match root {
        Some(root) => write_branch(out, root, ""),
        None => writeln!(out, "(nothing is shown)"),
    }
}

fn write_branch(out: &mut dyn Write, node: &NodeInfo, indent: &str) -> io::Result<()> {
    write!(out, "{}", node.kind)?;
    if let Some(id) = &node.id {
        write!(out, " #{}", excerpt(id))?;
    }
    if let Some(text) = &node.text {
        write!(out, " \"{}\"", excerpt(text))?;
    }
    let Rect { x, y, w, h } = node.bounds;
    // Adding zero turns -0 into 0.
    let [x, y, w, h] = [x, y, w, h].map(|length| (f64::from(length) * 10.0).round() / 10.0 + 0.0);
    write!(out, "  {w}x{h} at {x},{y}")?;
    if let Some((file, line)) = &node.origin {
        write!(out, "  {}:{line}", printable(file))?;
    }
    writeln!(out)?;
    for (index, child) in node.children.iter().enumerate() {
        let (fork, stem) =
            if index + 1 < node.children.len() { ("├─ ", "│  ") } else { ("└─ ", "   ") };
        write!(out, "{indent}{fork}")?;
        write_branch(out, child, &format!("{indent}{stem}"))?;
    }
    Ok(())
}

/// The start of a text, on one line.
fn excerpt(text: &str) -> String {
    let end = text.char_indices().nth(EXCERPT).map_or(text.len(), |(end, _)| end);
    let ellipsis = if end < text.len() { "…" } else { "" };
    format!("{}{ellipsis}", text[..end].escape_debug().to_string().replace("\\'", "'"))
}
