//! A handler stops an event by returning `true`, and may otherwise return nothing. To the checker that is a slip.

use super::finding::Finding;

const IN_STRICT: &str = "Not all codepaths in this function return 'boolean'";
const OTHERWISE: &str = "can implicitly return no values even though there's an explicit return at line ";

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn word_at_end(text: &str) -> &str {
    text.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default()
}

/// Whether a finding in `source` is only that. The checker puts it at or near the end of the function.
pub(super) fn is_harmless(finding: &Finding, source: &str) -> bool {
    let lines: Vec<_> = source.lines().take(finding.line.unwrap_or(0) as usize).collect();
    if let Some((_, rest)) = finding.message.split_once(OTHERWISE) {
        let line = rest.split(';').next().and_then(|line| line.parse::<usize>().ok()?.checked_sub(1));
        return line.and_then(|line| source.lines().nth(line)).is_some_and(|it| it.contains("return true"));
    }
    let Some(end) = lines.last().filter(|_| finding.message.starts_with(IN_STRICT)) else { return false };
    let head = lines
        .iter()
        .rev()
        .filter(|line| indent(line) <= indent(end))
        .find_map(|it| it.split_once("function"));
    let Some((before, (name, rest))) = head.and_then(|(before, it)| Some((before, it.split_once('(')?)))
    else {
        return false;
    };
    let name =
        word_at_end(if name.trim().is_empty() { before.trim_end_matches([' ', '=']) } else { name.trim() });
    let is_given = |(at, _)| word_at_end(source[..at].trim_end_matches([' ', '='])).starts_with("on_");
    let promises_a_result = rest.split_once(')').is_some_and(|(_, rest)| rest.trim_start().starts_with(':'));
    !promises_a_result
        && (name.starts_with("on_") || !name.is_empty() && source.match_indices(name).any(is_given))
}
