//! One Fluent file. It is parsed an entry at a time, so that the budget is checked between them and each has
//! its line.

use std::collections::BTreeMap;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;
use lanai_budget::{Budget, Held, Limit};
use lanai_sandbox::{Error, ErrorKind, source_text};
use unic_langid::{CharacterDirection, LanguageIdentifier};

use super::bounds;

/// What a bundle, an entry, and each brace, bracket or line of an entry are taken to cost.
const BUNDLE_BYTES: usize = 4096;
const ENTRY_BYTES: usize = 768;
const MARK_BYTES: usize = 512;

pub(super) struct Catalog {
    pub(super) file: String,
    bundle: FluentBundle<FluentResource>,
    /// The line of each message and attribute, by the id that a script gives.
    lines: BTreeMap<String, u32>,
    _held: Held,
}

impl Catalog {
    pub(super) fn read(
        file: &str,
        locale: LanguageIdentifier,
        source: &[u8],
        budget: &Budget,
    ) -> Result<Self, Error> {
        let limit = |exceeded| Error::from(exceeded).in_file(file);
        budget.at_most(Limit::SourceSize, source.len(), budget.limits().source_size).map_err(limit)?;
        let text = source_text(file, source)?;
        let mut bytes = BUNDLE_BYTES + 2 * text.len();
        let mut held = budget.lease(bytes).map_err(limit)?;

        let is_right_to_left = locale.character_direction() == CharacterDirection::RTL;
        let (mut bundle, mut lines) = (FluentBundle::new(vec![locale]), BTreeMap::new());
        // The marks that isolate an argument are invisible, and would surprise whoever compares texts.
        bundle.set_use_isolating(is_right_to_left);
        bundle.add_function("NUMBER", number).expect("the bundle is empty");

        for (line, entry) in entries(&text) {
            let refuse = |offset: usize, cause: &str| {
                let below = entry.bytes().take(offset).filter(|&byte| byte == b'\n').count();
                Error::new(ErrorKind::Syntax, cause).at_line(file, line + below as u32)
            };
            budget.charge(1 + entry.len() as u64 / 8).map_err(limit)?;
            bounds::check_text(entry).map_err(|cause| refuse(0, cause))?;
            bytes += ENTRY_BYTES + MARK_BYTES * entry.matches(['{', '[', ',', '\n']).count();
            held.resize(bytes).map_err(limit)?;

            let resource = FluentResource::try_new(entry.to_owned()).map_err(|(_, errors)| {
                refuse(errors[0].pos.start.min(entry.trim_end().len()), &errors[0].kind.to_string())
            })?;
            for parsed in resource.entries() {
                bounds::check_entry(parsed).map_err(|cause| refuse(0, cause))?;
                if let Entry::Message(message) = parsed {
                    let id = message.id.name;
                    bytes += id.len() * message.attributes.len();
                    held.resize(bytes).map_err(limit)?;
                    lines.extend(message.value.iter().map(|_| (id.to_owned(), line)));
                    lines.extend(message.attributes.iter().map(|it| (format!("{id}.{}", it.id.name), line)));
                }
            }
            let name = super::clip(entry.split([' ', '=']).next().unwrap_or_default());
            bundle.add_resource(resource).map_err(|_| refuse(0, &format!("'{name}' is already defined")))?;
        }
        Ok(Self { file: file.to_owned(), bundle, lines, _held: held })
    }

    pub(super) fn messages(self) -> impl Iterator<Item = (String, u32)> {
        self.lines.into_iter()
    }

    pub(super) fn is_right_to_left(&self) -> bool {
        self.as_ref().character_direction() == CharacterDirection::RTL
    }

    /// Gives `None` if the file lacks the message.
    pub(super) fn format(&self, id: &str, arguments: &FluentArgs) -> Option<Result<String, Error>> {
        let line = *self.lines.get(id)?;
        let pattern = match id.split_once('.') {
            Some((message, attribute)) => self.bundle.get_message(message)?.get_attribute(attribute)?.value(),
            None => self.bundle.get_message(id)?.value()?,
        };
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(arguments), &mut errors).into_owned();
        let Some(error) = errors.first() else { return Some(Ok(text)) };
        let cause = error.to_string().replace("Resolver error: ", "");
        let error = Error::new(ErrorKind::Runtime, format!("cannot format '{id}': {cause}"));
        Some(Err(error.at_line(&self.file, line)))
    }
}

impl AsRef<LanguageIdentifier> for Catalog {
    fn as_ref(&self) -> &LanguageIdentifier {
        &self.bundle.locales[0]
    }
}

/// What negotiation compares.
impl PartialEq for Catalog {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file
    }
}

/// Cuts a file before each comment and each `name =`, neither of which can be inside an entry, and gives each
/// piece its line.
fn entries(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let begins_entry = |line: &str| {
        let rest = line.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '-' || it == '_');
        line.starts_with('#') || rest.len() < line.len() && rest.trim_start_matches(' ').starts_with('=')
    };
    let (mut rest, mut number) = (text, 1);
    std::iter::from_fn(move || {
        let mut lines = rest.split_inclusive('\n');
        let first = (lines.next()?.len(), 1);
        let more = lines.take_while(|line| !begins_entry(line));
        let (length, count) = more.fold(first, |(length, count), line| (length + line.len(), count + 1));
        let entry;
        (entry, rest) = rest.split_at(length);
        number += count;
        Some((number - count, entry))
    })
}

/// Fluent's `NUMBER`. The crate's own pads without limit, and does not round.
fn number<'a>(positional: &[FluentValue<'a>], named: &FluentArgs) -> FluentValue<'a> {
    let mut value = fluent_bundle::builtins::NUMBER(positional, named);
    if let FluentValue::Number(number) = &mut value {
        let options = &mut number.options;
        options.minimum_fraction_digits =
            options.minimum_fraction_digits.map(|it| it.min(bounds::MAX_DIGITS));
        if let Some(digits) = options.maximum_fraction_digits.map(|it| it.min(bounds::MAX_DIGITS)) {
            number.value = format!("{:.digits$}", number.value).parse().unwrap_or(number.value);
        }
    }
    value
}
