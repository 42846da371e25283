//! What `@lanai/i18n` needs of Rust: it reads Fluent files, chooses among them, and formats their messages.

mod bounds;
mod catalog;

use std::rc::Rc;

use fluent_bundle::{FluentArgs, FluentValue};
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use lanai_budget::Budget;
use lanai_sandbox::{Error, Resolver, Sandbox, join_path};
use mlua::{BorrowedStr, ExternalResult, Function, Lua, LuaString, Table, Value};
use unic_langid::LanguageIdentifier;

use catalog::Catalog;

const MAX_LOCALES: usize = 500;
const MAX_LOCALE_BYTES: usize = 64;
const MAX_FOLDER_BYTES: usize = 1024;
const MAX_ARGUMENTS: usize = 64;
const MAX_ARGUMENT_BYTES: usize = 64 << 10;
const STEPS_PER_FILE: u64 = 1000;

/// The id and line of each message and attribute in a Fluent file.
pub fn messages_in(file: &str, source: &[u8], budget: &Budget) -> Result<Vec<(String, u32)>, Error> {
    Catalog::read(file, LanguageIdentifier::default(), source, budget).map(|it| it.messages().collect())
}

fn parse_locale(name: &str) -> Option<LanguageIdentifier> {
    name.parse().ok().filter(|_| name.len() <= MAX_LOCALE_BYTES)
}

fn clip(text: &str) -> &str {
    &text[..text.floor_char_boundary(100)]
}

/// `open(folder, locales)`, which gives the functions `format(locale, id, arguments)` and `direction(locale)`.
pub(super) fn opener(lua: &Lua, files: Rc<dyn Resolver>, home: String) -> mlua::Result<Function> {
    lua.create_function(move |lua, (folder, locales): (BorrowedStr, Table)| {
        if folder.len() > MAX_FOLDER_BYTES || folder.starts_with(['/', '\\']) {
            return Err(mlua::Error::runtime("the folder of translations must be in the script's folder"));
        }
        let budget = Sandbox::of(lua).budget().clone();
        let translations =
            Rc::new(Translations::read(&*files, &join_path(&home, &folder), &locales, budget)?);
        let shared = translations.clone();
        let format =
            lua.create_function(move |_, (locale, id, arguments): (BorrowedStr, BorrowedStr, Table)| {
                shared.format(&locale, &id, &arguments)
            })?;
        let direction = lua.create_function(move |_, locale: BorrowedStr| {
            Ok(if translations.choose(&locale)?[0].is_right_to_left() { "rtl" } else { "ltr" })
        })?;
        Ok((format, direction))
    })
}

struct Translations {
    budget: Budget,
    /// There is at least one, and the first is the last resort.
    catalogs: Vec<Catalog>,
}

impl Translations {
    fn read(files: &dyn Resolver, folder: &str, locales: &Table, budget: Budget) -> mlua::Result<Self> {
        let mut catalogs = Vec::new();
        for name in locales.sequence_values::<BorrowedStr>().take(MAX_LOCALES + 1) {
            let name = name?;
            let locale = parse_locale(&name).ok_or_else(|| {
                mlua::Error::runtime(format!(
                    "'{}' is not a locale, as \"en\" and \"pt-BR\" are",
                    clip(&name)
                ))
            })?;
            budget.charge(STEPS_PER_FILE).into_lua_err()?;
            let file = join_path(folder, &format!("{}.ftl", &*name));
            let unreadable = |cause: &str| mlua::Error::runtime(format!("cannot read {file}: {cause}"));
            let source = files.read(&file, budget.limits().source_size);
            let source = source.map_err(|error| unreadable(&error.to_string()))?;
            let source = source.ok_or_else(|| unreadable("there is no such file"))?;
            catalogs.push(Catalog::read(&file, locale, &source, &budget)?);
        }
        if !(1..=MAX_LOCALES).contains(&catalogs.len()) {
            return Err(mlua::Error::runtime(format!("i18n.load takes from 1 to {MAX_LOCALES} locales")));
        }
        Ok(Self { budget, catalogs })
    }

    /// The catalogs to look in for a reader of `locale`, best first.
    fn choose(&self, locale: &str) -> mlua::Result<Vec<&Catalog>> {
        self.budget.charge(self.catalogs.len() as u64).into_lua_err()?;
        let wanted = parse_locale(locale);
        let mut chosen =
            negotiate_languages(wanted.as_slice(), &self.catalogs, None, NegotiationStrategy::Filtering);
        chosen.push(&self.catalogs[0]);
        Ok(chosen)
    }

    fn format(&self, locale: &str, id: &str, given: &Table) -> mlua::Result<String> {
        let arguments = self.arguments(given)?;
        let text = self.choose(locale)?.into_iter().find_map(|catalog| catalog.format(id, &arguments));
        let file = &self.catalogs[0].file;
        let text =
            text.ok_or_else(|| mlua::Error::runtime(format!("{file} has no message '{}'", clip(id))))??;
        self.budget.charge(1 + text.len() as u64 / 64).into_lua_err()?;
        Ok(text)
    }

    fn arguments(&self, given: &Table) -> mlua::Result<FluentArgs<'static>> {
        let mut arguments = FluentArgs::new();
        for (count, pair) in given.pairs::<LuaString, Value>().enumerate() {
            let (name, value) = pair?;
            let bytes = name.as_bytes().len() + value.as_string().map_or(0, |text| text.as_bytes().len());
            if count == MAX_ARGUMENTS || bytes > MAX_ARGUMENT_BYTES {
                return Err(mlua::Error::runtime(format!(
                    "a message takes at most {MAX_ARGUMENTS} arguments, of {MAX_ARGUMENT_BYTES} bytes each"
                )));
            }
            self.budget.charge(1 + bytes as u64 / 64).into_lua_err()?;
            let name = name.to_string_lossy();
            let value = match value {
                Value::String(text) => FluentValue::from(text.to_string_lossy()),
                Value::Number(number) => number.into(),
                Value::Integer(number) => number.into(),
                other => {
                    let (name, got) = (clip(&name), other.type_name());
                    let message = format!("the argument '{name}' must be a string or a number, not a {got}");
                    return Err(mlua::Error::runtime(message));
                }
            };
            arguments.set(name, value);
        }
        Ok(arguments)
    }
}
