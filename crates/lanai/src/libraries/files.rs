//! The embedded files of `kit/`, and which of them a `require` names.

use lanai_sandbox::{Trusted, join_path};

const KIT: &str = "@lanai/kit/init";
pub(super) const I18N: &str = "@lanai/kit/i18n";
/// The one library that is Rust.
const MARKDOWN: &str = "@lanai/markdown";

/// Gives a file its own `require`, and keeps its line numbers.
macro_rules! prefix {
    () => {
        "local _, require = ... "
    };
}

struct File {
    name: &'static str,
    source: &'static str,
    chunk: Trusted,
}

macro_rules! embed {
    ($path:literal) => {{
        let name = concat!("@lanai/", $path);
        let source =
            concat!(prefix!(), include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path, ".luau")));
        File { name, source, chunk: Trusted::new(name, source) }
    }};
}

include!(concat!(env!("OUT_DIR"), "/kit.rs"));

fn file(name: &str) -> Option<&'static File> {
    FILES.iter().find(|file| file.name == name)
}

pub(super) fn chunk(name: &str) -> Option<&'static Trusted> {
    file(name).map(|file| &file.chunk)
}

/// The name of the library module that `caller` gets for `request`. Only the kit reaches its own parts.
pub fn find(caller: &str, request: &str) -> Option<&'static str> {
    match request {
        "@lanai/kit" => return file(KIT).map(|file| file.name),
        "@lanai/i18n" => return Some(I18N),
        MARKDOWN => return Some(MARKDOWN),
        _ => {}
    }
    let module = file(caller)?.name.trim_end_matches("/init");
    let path = match request.strip_prefix("@self/") {
        Some(rest) => join_path(module, rest),
        None => join_path(&join_path(module, ".."), request),
    };
    file(&path).or_else(|| file(&format!("{path}/init"))).map(|file| file.name)
}

/// What the type checker should read for a name that [`find`] gave.
pub fn source(name: &str) -> &'static str {
    file(name).map_or(include_str!("markdown/types.luau"), |file| &file.source[prefix!().len()..])
}

/// Each library's source, with the path at which the alias `@lanai` would find it.
pub fn for_editors() -> impl Iterator<Item = (String, &'static str)> {
    FILES.iter().map(|file| file.name).chain([MARKDOWN]).map(|name| {
        let path = if name == I18N { "i18n" } else { name.trim_start_matches("@lanai/") };
        (format!("{path}.luau"), source(name))
    })
}
