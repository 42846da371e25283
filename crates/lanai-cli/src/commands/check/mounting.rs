//! What mounting a script finds.

use lanai::NodeInfo;

use super::finding::{Finding, Kind, Severity};
use crate::script::{Script, Viewport};

pub(super) fn check(script: &Script, viewport: &Viewport) -> Vec<Finding> {
    // Without a panel, a failed load would take with it the mistakes that were found before.
    let builder =
        script.builder(viewport).record_lines(true).keep_going(true).show_errors(true).log(|_, _| {});
    let mut ui = match builder.load(&script.name, &script.source) {
        Ok(ui) => ui,
        Err(error) => return vec![Finding::of(&error, &script.name)],
    };
    let mut errors = ui.take_errors();
    ui.frame(ui.now());
    errors.extend(ui.take_errors());
    errors.extend(ui.first_frame().err());
    let mut findings = errors.iter().map(|error| Finding::of(error, &script.name)).collect();
    ui.inspect().inspect(|root| find_unnamed(root, &script.name, &mut findings));
    findings
}

fn has_text(node: &NodeInfo) -> bool {
    [&node.text, &node.label].into_iter().flatten().any(|text| !text.trim().is_empty())
        || node.children.iter().any(has_text)
}

fn find_unnamed(node: &NodeInfo, script: &str, findings: &mut Vec<Finding>) {
    let cure = match node.kind {
        "button" | "checkbox" if !has_text(node) => Some("a text or a `label`"),
        "input" | "slider" | "select" | "progress" if node.label.as_deref().is_none_or(str::is_empty) => {
            Some("a `label`")
        }
        _ => None,
    };
    findings.extend(cure.map(|cure| Finding {
        severity: Severity::Warning,
        kind: Kind::Accessibility,
        file: node.origin.as_ref().map_or(script, |(file, _)| file).to_owned(),
        line: node.origin.as_ref().map(|&(_, line)| line as u32),
        message: format!("a screen reader has no name for this ui.{}: give it {cure}", node.kind),
    }));
    node.children.iter().for_each(|child| find_unnamed(child, script, findings));
}
