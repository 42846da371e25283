//! Lists the modules in `kit/`, for `src/libraries` to embed.

use std::path::Path;
use std::{env, fs, io};

fn list(folder: &str, modules: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            list(&path, modules)?;
        } else if let Some(module) = path.strip_suffix(".luau") {
            modules.push(format!("embed!({module:?})"));
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=kit");
    let mut modules = Vec::new();
    list("kit", &mut modules)?;
    modules.sort();
    let code = format!("static FILES: [File; {}] = [{}];", modules.len(), modules.join(", "));
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("kit.rs"), code)
}
