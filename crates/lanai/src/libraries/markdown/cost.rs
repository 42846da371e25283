//! pulldown-cmark cannot be stopped in its pass over blocks, or inside one block. These pay for that work
//! first, and turn away text that would make it quadratic.

use lanai_budget::{Budget, Exceeded, Held};

/// The most visits to a byte or a container between two checks of the budget.
const MAX_WORK: usize = 1 << 25;
/// One of the parser's nodes, in a vector that doubles.
const NODE_BYTES: usize = 2 * 48;
/// How many more cells than bytes a text's tables may have.
const SPARE_CELLS: usize = 4096;
/// A table is shown as a grid, which has at most 10,000 rows or columns.
const MAX_TABLE_SIDE: usize = 9000;

/// Leases the memory that parsing `text` takes, or gives `None` if it is too intricate.
pub(super) fn pay(budget: &Budget, text: &[u8]) -> Result<Option<Held>, Exceeded> {
    let (mut marks, mut depth, mut visits, mut columns, mut rows, mut cells) = (0, 0, 0, 0, 0, 0);
    let lines = text.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    for line in lines.flat_map(|line| line.split(|&byte| byte == b'\r')) {
        budget.charge(1 + line.len() as u64 / 8)?;
        marks += 1 + line.iter().filter(|byte| byte.is_ascii_punctuation()).count();

        // Each line is matched against every list and quote that is open.
        let markers = line.iter().take_while(|byte| byte.is_ascii_digit() || b" \t>-+*.)".contains(byte));
        depth = depth.max(markers.filter(|byte| b" \t>".contains(byte)).count());
        visits += depth;

        // Each row of a table is filled out to the width of the rule under its header.
        if line.iter().all(|byte| b" \t".contains(byte)) {
            columns = 0;
        } else if line.iter().all(|byte| b"|-:> \t\x0b\x0c".contains(byte)) {
            columns = columns.max(1 + line.iter().filter(|&&byte| byte == b'|').count());
        }
        (rows, cells) = (if columns < 2 { 0 } else { rows + 1 }, cells + columns);

        if visits > MAX_WORK || cells > text.len() + SPARE_CELLS || rows.max(columns) > MAX_TABLE_SIDE {
            return Ok(None);
        }
    }
    budget.lease((2 * marks + cells) * NODE_BYTES + 3 * text.len()).map(Some)
}

/// Whether a block is quick to parse, even if each of its delimiters searches all of it for a partner.
pub(super) fn is_quick(block: &str) -> bool {
    let delimiters = block.bytes().filter(|byte| b"*_~[]<`".contains(byte)).count();
    delimiters.saturating_mul(block.len()) <= MAX_WORK
}
