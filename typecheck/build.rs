//! Compiles Luau's analyser. Only its sources are taken from `luau-analyzer-sys`, whose own wrapper
//! is fixed to the old solver, which has no `keyof`.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const PARTS: [&str; 7] = ["Analysis", "Ast", "Bytecode", "Common", "Compiler", "Config", "VM"];
/// What serves only editors and other tools.
const UNUSED: [&str; 4] = ["Autocomplete", "AstJsonEncoder", "BytecodeGraph", "TypeAttach"];
/// These define private names that other files define too.
const CLASHING: [&str; 3] = ["NonStrictTypeChecker", "TypeInfer", "lveclib"];

fn main() {
    if let Err(error) = build() {
        println!("cargo::error={}", error.to_string().replace('\n', " "));
    }
}

fn build() -> zgx_patch::Result<()> {
    // Most of a file's compile time goes to the headers that all share, so the files are joined.
    let mut units = [String::new(), String::new()];
    let patched = zgx_patch::build(|tree| {
        for file in tree.files.keys().filter(|file| file.ends_with(".cpp")) {
            if !UNUSED.iter().any(|name| file.contains(name)) {
                let is_apart = CLASHING.iter().any(|name| file.contains(name));
                let _ = writeln!(units[usize::from(is_apart)], "#include \"{file}\"");
            }
        }
    })?;

    // With relative paths, a compiler cache serves clippy's build too.
    env::set_current_dir(patched)?;

    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").warnings(false).define("NDEBUG", None);
    if build.try_get_compiler()?.is_like_msvc() {
        build.flags(["/bigobj", "/EHsc"]);
    }
    build.includes(PARTS.map(|part| format!("luau/{part}/include")));
    for (index, unit) in units.iter().enumerate() {
        let file = format!("unit{index}.cpp");
        fs::write(&file, unit)?;
        build.file(file);
    }
    println!("cargo::rerun-if-changed=src/main.cpp");
    Ok(build
        .file(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("src/main.cpp"))
        .try_compile("typecheck")?)
}
