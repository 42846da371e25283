//! The examples, as each starts.

use std::path::{Path, PathBuf};
use std::time::Duration;

use lanai::Ui;

use crate::support::*;

const TOLERANCE: Tolerance = Tolerance { share: 0.0001, most: 16 };

/// Every script that is not a test, or in a folder that has a `main.luau` only that.
fn scripts(folder: &Path) -> Vec<PathBuf> {
    if folder.join("main.luau").exists() {
        return vec![folder.join("main.luau")];
    }
    let mut found = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let is_module = ["card.luau", "formula.luau"].contains(&name);
        if path.is_dir() {
            found.extend(scripts(&path));
        } else if name.ends_with(".luau") && name.matches('.').count() == 1 && !is_module {
            found.push(path);
        }
    }
    found
}

#[test]
fn every_example_looks_as_the_cpu_paints_it_in_a_few_draw_calls() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let (scripts, mut limits) = (scripts(&folder), lanai::Limits::default());
    assert!(scripts.len() >= 15, "{scripts:?}");
    limits.time = None;
    for script in scripts {
        let name = script.strip_prefix(&folder).unwrap().display();
        let mut ui = Ui::builder().limits(limits.clone()).size(960.0, 640.0).load_file(&script).unwrap();
        ui.first_frame().unwrap();
        ui.frame(ui.now() + Duration::from_secs(1));
        let mut both = Both::new();
        for scale in [1.0, 1.5, 2.0] {
            let before = both.canvas.work().draw_calls;
            assert_alike(&format!("{name} at {scale}"), &both.ui(&mut ui, scale), TOLERANCE);
            assert!(!both.fell_back(), "{name}");
            assert!(both.canvas.work().draw_calls - before <= 4, "{name}: {:?}", both.last);
        }
    }
}
