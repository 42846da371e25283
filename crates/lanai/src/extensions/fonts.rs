//! `ui.font`.

use std::collections::HashMap;
use std::rc::Rc;

use lanai_scene::InputError;
use lanai_scene::text::{FontError, LoadedFont, MAX_FONT_BYTES};
use mlua::{Function, Lua};

use crate::assets::load_error;
use crate::kernel::{Extension, Kernel, Member};
use crate::props::MAX_NAME;

pub(super) static EXTENSION: Extension = Extension { members: &[("font", Member::Rust(font))], modules: &[] };

fn font(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Function> {
    let (kernel, mut loaded) = (kernel.clone(), HashMap::<String, LoadedFont>::new());
    lua.create_function_mut(move |_, given: mlua::Value| {
        let given =
            given.as_string().and_then(|path| path.to_str().ok()).filter(|path| path.len() <= MAX_NAME);
        let given = given.ok_or_else(|| {
            mlua::Error::runtime("ui.font takes a font file's path from the script's folder")
        })?;
        let (folder, fail) =
            (&kernel.factory.resources.images.folder, |error| load_error("font", &given, error));
        let path = folder.path_of(&given).map_err(fail)?;
        if !loaded.contains_key(&path) {
            let font =
                kernel.fonts.load(folder.read(&path, MAX_FONT_BYTES).map_err(fail)?, &kernel.factory.budget);
            let font = font.map_err(|error| match error {
                FontError::Limit(exceeded) => InputError::Exceeded(exceeded),
                other => InputError::Invalid(other.to_string()),
            });
            loaded.insert(path.clone(), font.map_err(fail)?);
        }
        Ok(loaded[&path].name().to_owned())
    })
}
