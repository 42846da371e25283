//! The tests that are written in Luau, in `tests/luau`.

use lanai::testing::Runner;

use crate::support::builder;

fn run(name: &str) {
    let (file, mut failures) =
        (format!("{}/tests/luau/{name}.test.luau", env!("CARGO_MANIFEST_DIR")), String::new());
    let ran = Runner::new(builder()).run_file(file, |outcome| {
        failures.extend(outcome.error.map(|error| format!("{}: {error:#}\n", outcome.name)));
    });
    assert!(ran.is_ok() && failures.is_empty(), "{ran:?}\n{failures}");
}

macro_rules! files {
    ($($name:ident)*) => {
        $(#[test] fn $name() { run(stringify!($name)) })*

        #[test]
        fn every_file_is_run() {
            let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/luau")).unwrap();
            let tests = files.filter(|file| file.as_ref().unwrap().path().to_string_lossy().ends_with(".test.luau"));
            assert_eq!(tests.count(), [$(stringify!($name)),*].len());
        }
    };
}

files!(behaviour controls geometry input layout lists mistakes motion ownership reactivity spans templates text);
