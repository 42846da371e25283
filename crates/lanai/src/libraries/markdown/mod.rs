//! `@lanai/markdown`: a parser that reads again only the end of a document that has grown.

mod cost;
mod elements;

use std::cell::RefCell;
use std::collections::HashMap;

use lanai_budget::{Budget, Held};
use lanai_sandbox::Sandbox;
use mlua::{ExternalResult, Lua, LuaString, Table};
use pulldown_cmark::{BrokenLink, CowStr, Options, Parser};
use unicase::UniCase;

use elements::{Block, Ending};

const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_TASKLISTS);
/// What a parser and its function are taken to cost, and each link definition besides its text.
const OVERHEAD: usize = 256;
/// Comparing this many bytes is one step.
const BYTES_PER_STEP: usize = 4096;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub(super) fn module(lua: &Lua) -> mlua::Result<Table> {
    let parser = lua.create_function(|lua, ()| {
        let document = RefCell::new(Document::new(Sandbox::of(lua).budget())?);
        lua.create_function(move |lua, text: LuaString| document.borrow_mut().parse(lua, &text.as_bytes()))
    })?;
    let module = lua.create_table_from([("parser", parser)])?;
    module.set_readonly(true);
    Ok(module)
}

/// The start of a document, which no text added after it can change unless that defines a link.
#[derive(Default)]
struct Settled {
    text: Vec<u8>,
    /// How much of `text` the blocks take. The rest showed that they had ended.
    length: usize,
    blocks: usize,
    links: HashMap<UniCase<String>, String>,
    link_bytes: usize,
}

struct Document {
    budget: Budget,
    settled: Settled,
    held: Held,
}

impl Document {
    fn new(budget: &Budget) -> mlua::Result<Self> {
        let held = budget.lease(OVERHEAD).into_lua_err()?;
        Ok(Self { budget: budget.clone(), settled: Settled::default(), held })
    }

    fn parse(&mut self, lua: &Lua, text: &[u8]) -> mlua::Result<(Table, usize)> {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        self.budget.charge((self.settled.text.len() / BYTES_PER_STEP) as u64).into_lua_err()?;
        // Taken, so that a failure leaves nothing half settled.
        let mut settled = std::mem::take(&mut self.settled);
        if !text.starts_with(&settled.text) {
            settled = Settled::default();
        }
        loop {
            let kept = settled.blocks;
            if let Some(blocks) = self.parse_rest(lua, text, &mut settled)? {
                self.held.resize(OVERHEAD + settled.text.capacity() + settled.link_bytes).into_lua_err()?;
                self.settled = settled;
                return Ok((blocks, kept));
            }
            settled = Settled::default();
        }
    }

    /// The blocks after those that are settled, or `None` if the whole must be parsed again.
    fn parse_rest(&self, lua: &Lua, whole: &[u8], settled: &mut Settled) -> mlua::Result<Option<Table>> {
        let bytes = &whole[settled.length..];
        let Some(_working) = cost::pay(&self.budget, bytes).into_lua_err()? else {
            return elements::as_written(lua, &self.budget, bytes).map(Some);
        };
        let text = String::from_utf8_lossy(bytes);
        let earlier = |link: BrokenLink| {
            let url = settled.links.get(&UniCase::new(link.reference.to_string()))?;
            Some((CowStr::from(url.clone()), CowStr::from("")))
        };
        let parser = Parser::new_with_broken_link_callback(&text, OPTIONS, Some(earlier));
        let (mut links, mut links_end) = (Vec::new(), 0);
        for (label, link) in parser.reference_definitions().iter() {
            links.push((UniCase::new(label.to_owned()), link.dest.to_string()));
            links_end = links_end.max(link.span.end);
        }
        if settled.length > 0 && !links.is_empty() {
            return Ok(None);
        }
        let Some((elements, blocks)) = elements::build(lua, &self.budget, &text, parser.into_offset_iter())?
        else {
            return elements::as_written(lua, &self.budget, bytes).map(Some);
        };
        // Offsets hold only if no byte was replaced.
        if text.as_bytes() == bytes
            && let Some((count, start, seen)) = last_break(&text, &blocks)
            && start >= links_end
        {
            settled.text.truncate(settled.length);
            settled.text.extend(&bytes[..seen]);
            settled.length += start;
            settled.blocks += count;
            settled.link_bytes +=
                links.iter().map(|(it, url)| OVERHEAD + it.len() + url.len()).sum::<usize>();
            settled.links.extend(links);
        }
        Ok(Some(elements))
    }
}

/// The last block that cannot come to join the one before it: its index, the start of its line, and the end of
/// the text that shows this.
fn last_break(text: &str, blocks: &[Block]) -> Option<(usize, usize, usize)> {
    blocks.windows(2).enumerate().rev().find_map(|(index, pair)| {
        let (before, block) = (&pair[0], &pair[1]);
        let start = text[..block.range.start].rfind(LINE_ENDS)? + 1;
        let above = text[..start - 1].strip_suffix('\r').unwrap_or(&text[..start - 1]);
        let follows_blank = above.trim_end_matches([' ', '\t']).ends_with('\n');
        let first = start + text[start..].find(|it: char| !it.is_ascii_whitespace())?;
        let seen = match before.ending {
            Ending::Closed if text.get(before.range.end..start)?.trim_ascii().is_empty() => first,
            // "2" is a paragraph until it is "2.".
            Ending::List if follows_blank => {
                first + text[first..].find(|it: char| !it.is_ascii_digit() && !"-+*_.) \t".contains(it))?
            }
            _ if follows_blank => first,
            _ => return None,
        };
        Some((index + 1, start, seen + 1))
    })
}
