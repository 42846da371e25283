//! Text as runs of characters and words, by which a screen reader moves through it and follows the caret.

use accesskit::{Node, NodeId, Role, TextPosition};
use lanai_budget::{Budget, Exceeded};
use lanai_scene::text::words;
use unicode_segmentation::UnicodeSegmentation;

use super::{run_id, run_of};

/// With more than this, a text has its value and no runs.
const MAX_RUNS: usize = 10_000;
/// AccessKit keeps a character's length, and the place of a word in its run, in a byte.
const MAX_LENGTH: usize = u8::MAX as usize;

/// A line, or as many of its words as fit.
#[derive(Default)]
pub(super) struct Run {
    start: usize,
    /// The bytes in each character.
    lengths: Vec<u8>,
    word_starts: Vec<u8>,
}

impl Run {
    fn offset(&self, character: usize) -> usize {
        self.start + self.lengths.iter().take(character).map(|&length| usize::from(length)).sum::<usize>()
    }

    fn end(&self) -> usize {
        self.offset(MAX_LENGTH)
    }

    pub(super) fn node(&self, text: &str) -> Node {
        let mut node = Node::new(Role::TextRun);
        node.set_value(&text[self.start..self.end()]);
        node.set_character_lengths(&self.lengths[..]);
        node.set_word_starts(&self.word_starts[..]);
        node
    }
}

/// The length of each character as the user sees it, or of its parts if it is too long.
fn character_lengths(text: &str) -> impl Iterator<Item = u8> {
    text.graphemes(true).flat_map(|grapheme| {
        let whole = u8::try_from(grapheme.len()).ok();
        whole
            .into_iter()
            .chain(grapheme.chars().take_while(move |_| whole.is_none()).map(|it| it.len_utf8() as u8))
    })
}

pub(super) fn split(text: &str, budget: &Budget) -> Result<Vec<Run>, Exceeded> {
    let (mut runs, mut run) = (Vec::new(), Run::default());
    let mut finish = |run: &mut Run| {
        let next = Run { start: run.end(), ..Run::default() };
        runs.push(std::mem::replace(run, next));
        runs.len()
    };
    for line in text.split_inclusive('\n') {
        budget.charge(1 + line.len() as u64 / 16)?;
        let (mut words, mut at) = (words(line).into_iter().peekable(), 0);
        for length in character_lengths(line) {
            let word = words.next_if(|word| word.start <= at);
            // A word is not split between runs if it can have one to itself.
            let needed = word.clone().map_or(1, |word| line[word].chars().count());
            if !run.lengths.is_empty() && run.lengths.len() + needed > MAX_LENGTH {
                finish(&mut run);
            }
            run.word_starts.extend(word.map(|_| run.lengths.len() as u8));
            run.lengths.push(length);
            at += usize::from(length);
        }
        // After a final line break there is one more line for the caret to be on.
        if line.ends_with('\n') && finish(&mut run) >= MAX_RUNS {
            return Ok(Vec::new());
        }
    }
    Ok(if finish(&mut run) > MAX_RUNS { Vec::new() } else { runs })
}

pub(super) fn position_of(runs: &[Run], owner: NodeId, offset: usize) -> Option<TextPosition> {
    let index = runs.partition_point(|run| run.start <= offset).checked_sub(1)?;
    let run = &runs[index];
    let character_index = (0..run.lengths.len()).take_while(|&at| run.offset(at) < offset).count();
    Some(TextPosition { node: run_id(owner, index), character_index })
}

pub(super) fn offset_of(runs: &[Run], position: TextPosition) -> Option<usize> {
    Some(runs.get(run_of(position.node)?)?.offset(position.character_index))
}
