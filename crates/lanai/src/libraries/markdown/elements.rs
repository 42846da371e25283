//! Turns the parser's events into the tables that `types.luau` describes.

use std::ops::Range;

use lanai_budget::Budget;
use mlua::{ExternalResult, Lua, Table};
use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::cost;

/// A widget makes a node or two for each level, and the node tree has a limit of its own.
const MAX_DEPTH: usize = 32;
/// A text has a limit from one line break to the next. After so many bytes, a space becomes a break.
const LONG_LINE: usize = 32 << 10;

/// A block at the top of a document.
pub(super) struct Block {
    pub(super) range: Range<usize>,
    pub(super) ending: Ending,
}

/// What ends a block.
pub(super) enum Ending {
    /// Its own last line.
    Closed,
    /// A blank line, and then anything but another item.
    List,
    /// A blank line.
    Blank,
}

fn element(lua: &Lua, kind: &str) -> mlua::Result<Table> {
    lua.create_table_from([("kind", kind)])
}

/// Adds to a text whose last line so far has `line` bytes, which may be in earlier texts.
fn add_text(text: &mut String, more: &str, line: &mut usize) {
    for character in more.chars() {
        if *line > 2 * LONG_LINE {
            text.push('\n');
            *line = 0;
        }
        let character = if *line > LONG_LINE && character == ' ' { '\n' } else { character };
        text.push(character);
        *line = if character == '\n' { 0 } else { *line + character.len_utf8() };
    }
}

/// A document of one paragraph, with no markup.
pub(super) fn as_written(lua: &Lua, budget: &Budget, bytes: &[u8]) -> mlua::Result<Table> {
    let (paragraph, mut text) = (element(lua, "paragraph")?, String::new());
    budget.charge(bytes.len() as u64 / 8).into_lua_err()?;
    let _held = budget.lease(6 * bytes.len()).into_lua_err()?;
    add_text(&mut text, &String::from_utf8_lossy(bytes), &mut 0);
    paragraph.raw_push(text)?;
    lua.create_sequence_from([paragraph])
}

fn open(lua: &Lua, tag: &Tag) -> mlua::Result<Table> {
    let kind = match tag {
        Tag::Heading { .. } => "heading",
        Tag::BlockQuote(_) => "quote",
        Tag::CodeBlock(_) => "code_block",
        Tag::List(_) => "list",
        Tag::Item => "item",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "row",
        Tag::TableCell => "cell",
        Tag::Emphasis => "emphasis",
        Tag::Strong => "strong",
        Tag::Strikethrough => "strike",
        Tag::Link { .. } => "link",
        Tag::Image { .. } => "image",
        // A block of HTML too, which stays text.
        _ => "paragraph",
    };
    let element = element(lua, kind)?;
    match tag {
        Tag::Heading { level, .. } => element.raw_set("level", *level as u8)?,
        Tag::List(start) => element.raw_set("start", start.map(|start| start as f64))?,
        Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
            element.raw_set("language", info.split_whitespace().next())?;
        }
        Tag::Table(columns) => {
            let word = |column: &Alignment| match column {
                Alignment::None | Alignment::Left => "start",
                Alignment::Center => "center",
                Alignment::Right => "end",
            };
            element.raw_set("align", lua.create_sequence_from(columns.iter().map(word))?)?;
        }
        Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
            element.raw_set("url", format!("mailto:{dest_url}"))?;
        }
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => element.raw_set("url", &**dest_url)?,
        _ => {}
    }
    Ok(element)
}

fn ending(event: &Event) -> Ending {
    match event {
        Event::Rule | Event::Start(Tag::Heading { .. } | Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
            Ending::Closed
        }
        Event::Start(Tag::List(_)) => Ending::List,
        _ => Ending::Blank,
    }
}

/// The array of a text's blocks, and where each is. It gives `None` if the text is too intricate.
pub(super) fn build<'a>(
    lua: &Lua,
    budget: &Budget,
    text: &str,
    events: impl Iterator<Item = (Event<'a>, Range<usize>)>,
) -> mlua::Result<Option<(Table, Vec<Block>)>> {
    let (mut current, mut outer) = (lua.create_table()?, Vec::<Table>::new());
    let (mut blocks, mut words, mut line) = (Vec::new(), String::new(), 0);
    for (event, range) in events {
        budget.charge(1).into_lua_err()?;
        match &event {
            Event::Text(more) | Event::Html(more) | Event::InlineHtml(more) => {
                more.split('\r').for_each(|more| add_text(&mut words, more, &mut line));
                continue;
            }
            Event::SoftBreak | Event::HardBreak => {
                add_text(&mut words, if event == Event::SoftBreak { " " } else { "\n" }, &mut line);
                continue;
            }
            Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock) if words.ends_with('\n') => drop(words.pop()),
            _ => {}
        }
        if !words.is_empty() {
            current.raw_push(std::mem::take(&mut words))?;
        }
        if outer.is_empty() {
            blocks.push(Block { range: range.clone(), ending: ending(&event) });
        }
        match event {
            Event::Start(tag) => {
                let has_text =
                    matches!(tag, Tag::Paragraph | Tag::Heading { .. } | Tag::Item | Tag::TableCell);
                if outer.len() == MAX_DEPTH || has_text && !text.get(range).is_none_or(cost::is_quick) {
                    return Ok(None);
                }
                if has_text || matches!(tag, Tag::CodeBlock(_) | Tag::HtmlBlock) {
                    line = 0;
                }
                let inner = open(lua, &tag)?;
                current.raw_push(&inner)?;
                outer.push(std::mem::replace(&mut current, inner));
            }
            Event::End(_) => current = outer.pop().unwrap_or(current),
            Event::Code(code) => {
                let inner = element(lua, "code")?;
                add_text(&mut words, &code, &mut line);
                inner.raw_push(std::mem::take(&mut words))?;
                current.raw_push(inner)?;
            }
            Event::Rule => current.raw_push(element(lua, "rule")?)?,
            Event::TaskListMarker(checked) => {
                // In a loose list the marker is inside the item's paragraph.
                let is_item = current.raw_get::<String>("kind")? == "item";
                outer.last().filter(|_| !is_item).unwrap_or(&current).raw_set("checked", checked)?;
            }
            _ => {}
        }
    }
    Ok(Some((current, blocks)))
}
