//! Turns the parser's events into the tables that `types.luau` describes.

use std::ops::Range;

use lanai_budget::Budget;
use mlua::{ExternalResult, Lua, Table};
use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::cost;

/// A widget makes a node or two for each level, and the node tree has a limit of its own.
const MAX_DEPTH: usize = 32;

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

/// A document of one paragraph, with no markup.
pub(super) fn as_written(lua: &Lua, text: &[u8]) -> mlua::Result<Table> {
    let paragraph = element(lua, "paragraph")?;
    paragraph.raw_push(lua.create_string(text)?)?;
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
    let (mut blocks, mut words) = (Vec::new(), String::new());
    for (event, range) in events {
        budget.charge(1).into_lua_err()?;
        match &event {
            Event::Text(more) | Event::Html(more) | Event::InlineHtml(more) => {
                words.extend(more.split('\r'));
                continue;
            }
            Event::SoftBreak | Event::HardBreak => {
                words.push(if event == Event::SoftBreak { ' ' } else { '\n' });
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
                let inner = open(lua, &tag)?;
                current.raw_push(&inner)?;
                outer.push(std::mem::replace(&mut current, inner));
            }
            Event::End(_) => current = outer.pop().unwrap_or(current),
            Event::Code(code) => {
                let inner = element(lua, "code")?;
                inner.raw_push(&*code)?;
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
