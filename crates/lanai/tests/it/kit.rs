//! The `@lanai` libraries. Most of their tests are written in Luau, in `tests/kit`.

use std::collections::HashMap;
use std::fs;

use lanai::testing::{Runner, Screen};
use lanai::{Error, Ui};

use crate::support::{builder, eval, limited, show, texts};

#[test]
fn every_test_of_the_kit_passes() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kit")).unwrap();
    let (mut count, mut failures) = (0, String::new());
    for file in folder.map(|entry| entry.unwrap().path()) {
        if file.to_string_lossy().ends_with(".test.luau") {
            let ran = Runner::new(builder()).run_file(file, |outcome| {
                count += 1;
                failures.extend(outcome.error.map(|error| format!("{}: {error:#}\n", outcome.name)));
            });
            failures.extend(ran.err().map(|error| format!("{error:#}\n")));
        }
    }
    assert!(count > 0 && failures.is_empty(), "{failures}");
}

#[test]
fn a_library_loads_once_and_its_parts_are_private() {
    let source = "return ui.text { tostring(require('@lanai/kit') == require('@lanai/kit')), ' ',
        tostring((pcall(require, '@lanai/kit/parts/props'))) }";
    assert_eq!(texts(&mut show(builder(), source)), "true false");
}

#[test]
fn appending_to_a_document_costs_the_same_whatever_its_length() {
    let steps = |blocks: usize| {
        let source = format!(
            "text = ui.state('[site]: here\\n\\n' .. string.rep('A *long* [site].\\n\\n', {blocks}) .. 'The end')
             return ui.scroll {{ require('@lanai/kit').markdown {{ text = text }} }}"
        );
        let mut screen = show(limited(|it| it.steps = Some(u64::MAX / 2)), &source);
        let sandbox = screen.ui().sandbox().clone();
        eval(&mut screen, "function append() text(longer) end longer = text() .. ' of the [site]'");
        let append = sandbox.global("append").unwrap();
        let spent = sandbox.enter(|_| {
            sandbox.call::<()>(&append, ())?;
            screen.settle()?;
            Ok(sandbox.budget().steps_used())
        });
        assert!(texts(&mut screen).ends_with("The end of the site"));
        spent.unwrap()
    };
    let (short, long) = (steps(64), steps(640));
    assert!(long < 2 * short, "{short} steps, and then {long}");
}

fn translate(file: impl Into<Vec<u8>>, call: &str) -> Result<String, Error> {
    let source =
        format!("return ui.text {{ require('@lanai/i18n').load('text', {{ 'en' }}).text({call})() }}");
    let files = HashMap::from([("app/text/en.ftl", file.into())]);
    let ui: Ui = builder().files(files).load("app/main.luau", source)?;
    Ok(texts(&mut Screen::new(ui)?))
}

#[test]
fn a_fluent_file_with_a_byte_order_mark_and_crlf_reads_like_a_clean_one() {
    let clean = "a =\n    One\n    two { $n ->\n  [one] thing\n *[other] things\n }\n";
    for file in [clean.to_owned(), format!("\u{feff}{}", clean.replace('\n', "\r\n"))] {
        assert_eq!(translate(file, "'a', { n = 2 }").unwrap(), "One\ntwo things");
    }
}

#[test]
fn a_bad_fluent_file_gets_its_name_and_line() {
    let tenfold = |name: &str, of: &str| format!("{name} = {}\n", format!("{{ {of} }}").repeat(10));
    let cases = [
        ("b = one\n  two }".into(), 4, "Unbalanced"),
        ("b = { $n".into(), 3, "Expected"),
        ("ok = again".into(), 3, "already defined"),
        (format!("b = {}", "{".repeat(9000)), 3, "at most 100"),
        (format!("b = {{ {} }}", "F(\")\",\n".repeat(2000)), 3, "at most 100"),
        (format!("b = {}", "x".repeat(40_000)), 3, "32 KiB"),
        ("b = { \"\\u00é\" }".into(), 3, "hexadecimal"),
        (format!("b = {{ $n ->\n{} *[other] x\n }}", " [few] x\n".repeat(6)), 3, "given twice"),
        ("b = {{ ok }}".into(), 3, "doubled"),
        ("b = { 1 ->\n *[a] x\n }".into(), 3, "fixed value"),
        ("b = { NUMBER(ok) }".into(), 3, "only variables"),
        ("b = { DATETIME($n) }".into(), 3, "only function"),
        (format!("b = {{ 1.{} }}", "0".repeat(30)), 3, "16 characters"),
        ("b = { $absent }".into(), 3, "$absent"),
        ("b = { b }".into(), 3, "Cyclical"),
        (tenfold("b", "c") + &tenfold("c", "d") + &tenfold("d", "ok"), 3, "Too many"),
    ];
    for (entry, line, cause) in cases {
        let error = translate(format!("# A comment\nok = Fine\n{entry}\n"), "'b'").unwrap_err();
        assert_eq!((error.file(), error.line()), (Some("app/text/en.ftl"), Some(line)), "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
    let error = translate(b"a = b\nc = caf\xe9", "'a'").unwrap_err();
    assert_eq!((error.file(), error.line()), (Some("app/text/en.ftl"), Some(2)));
}

#[test]
fn a_number_is_padded_only_so_far() {
    let file = "a = { NUMBER($n, minimumFractionDigits: 99999999999) ->\n [one] x\n *[other] y\n }";
    for n in ["0.5", "1e300", "1e-300", "0 / 0", "-math.huge"] {
        assert_eq!(translate(file, &format!("'a', {{ n = {n} }}")).unwrap(), "y");
    }
}
