//! An input's text as runs of characters, by which a screen reader follows the caret.

use accesskit::{Node, NodeId, Role, TextPosition, TextSelection};
use lanai_scene::text::Editor;

use super::RUN_SHIFT;

/// With more lines than this, an input has its value and no runs.
const MAX_RUNS: usize = 10_000;

pub(super) fn run_id(owner: NodeId, run: usize) -> NodeId {
    NodeId(owner.0 | (run as u64 + 1) << RUN_SHIFT)
}

/// Gives the input's node its value and selection, and returns its children: one run for each line.
pub(super) fn describe(editor: &Editor, id: NodeId, node: &mut Node) -> Vec<(NodeId, Node)> {
    let text = editor.shown_text();
    node.set_value(text);
    if !editor.placeholder().is_empty() {
        node.set_placeholder(editor.placeholder());
    }
    // After a final line break there is one more line for the caret to be on.
    let last = (text.is_empty() || text.ends_with('\n')).then_some("");
    let lines: Vec<&str> = text.split_inclusive('\n').chain(last).take(MAX_RUNS + 1).collect();
    if lines.len() > MAX_RUNS {
        return Vec::new();
    }
    let position = |mut offset: usize| {
        let mut run = 0;
        while run + 1 < lines.len() && offset >= lines[run].len() {
            offset -= lines[run].len();
            run += 1;
        }
        let character_index = lines[run].char_indices().take_while(|&(at, _)| at < offset).count();
        TextPosition { node: run_id(id, run), character_index }
    };
    // A password's selection is in its real text, which the reader does not get.
    let selection = if editor.is_password() { text.len()..text.len() } else { editor.selection() };
    node.set_text_selection(TextSelection {
        anchor: position(selection.start),
        focus: position(selection.end),
    });

    let describe_line = |(index, line): (usize, &&str)| {
        let mut run = Node::new(Role::TextRun);
        run.set_value(*line);
        run.set_character_lengths(
            line.chars().map(|character| character.len_utf8() as u8).collect::<Vec<_>>(),
        );
        node.push_child(run_id(id, index));
        (run_id(id, index), run)
    };
    lines.iter().enumerate().map(describe_line).collect()
}
