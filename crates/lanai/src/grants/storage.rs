//! `ui.store` and `ui.stored`: values that outlive a script, where its host keeps them.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use lanai_sandbox::{Result, Sandbox};
use mlua::{ExternalResult, Function, Lua, StackValue, Value};

use super::lock;
use crate::archive::{self, Format};
use crate::journal::{Entry, Journal, Packed};
use crate::kernel::{Extension, Kernel, Member};
use crate::plain::{self, Plain};
use crate::wording::describe;

pub(super) static EXTENSION: Extension =
    Extension { members: &[("store", Member::Rust(store)), ("stored", Member::Rust(stored))], modules: &[] };

const FORMAT: Format = Format { name: "storage", version: 1 };
const MAX_KEY: usize = 256;
/// The command's, and a test's.
const DEFAULT_QUOTA: usize = 1 << 20;

/// A script's settings, by key, once it is [granted](crate::Builder::storage). It is only memory: the host saves
/// [its bytes](Self::to_bytes) where it likes. Clones are handles to the same values, and can be used on any thread.
#[derive(Clone, Debug)]
pub struct Storage(Arc<Mutex<Contents>>);

#[derive(Debug)]
struct Contents {
    values: BTreeMap<String, Plain>,
    bytes: usize,
    quota: usize,
    version: u64,
}

fn bytes_of(key: &str, value: &Plain) -> usize {
    key.len() + plain::bytes(value)
}

impl Storage {
    /// Empty storage that may grow to `quota` bytes. Each value in it counts 64 bytes more than its text.
    pub fn new(quota: usize) -> Self {
        Self(Arc::new(Mutex::new(Contents { values: BTreeMap::new(), bytes: 0, quota, version: 0 })))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave. If that is over the quota, it can only shrink.
    ///
    /// # Errors
    /// If the bytes are damaged, or from a newer Lanai.
    pub fn from_bytes(bytes: &[u8], quota: usize) -> Result<Self> {
        let mut rest = FORMAT.open(bytes)?;
        let record = FORMAT.next(&mut rest)?.ok_or_else(|| FORMAT.damaged("it is cut short"))?;
        if !rest.is_empty() {
            return Err(FORMAT.damaged("it goes on after its end"));
        }
        let storage = Self::new(quota);
        storage.fill(FORMAT.decode(record)?, quota);
        Ok(storage)
    }

    /// All that it holds, in a format that has a version and checksums.
    pub fn to_bytes(&self) -> Vec<u8> {
        [FORMAT.header(), archive::record(&lock(&self.0).values)].concat()
    }

    /// A number that grows with each change, so that a host knows when to save.
    pub fn version(&self) -> u64 {
        lock(&self.0).version
    }

    pub(crate) fn fill(&self, values: BTreeMap<String, Plain>, quota: usize) {
        let mut contents = lock(&self.0);
        contents.quota = quota;
        contents.bytes = values.iter().map(|(key, value)| bytes_of(key, value)).sum();
        contents.values = values;
    }

    /// Records all that it holds, at the start and after a change by another interface. What the script itself stores
    /// may be a password, and a replay stores it again.
    pub(crate) fn record(&self, journal: &Journal) {
        let contents = lock(&self.0);
        if journal.see_storage(contents.version) {
            journal.note(|| Entry::Storage {
                quota: contents.quota as u64,
                values: Packed::of(&contents.values),
            });
        }
    }

    fn set(&self, key: &str, value: Option<Plain>) -> mlua::Result<()> {
        let contents = &mut *lock(&self.0);
        let old = contents.values.get(key);
        // One that was read from a file has other types of integer.
        if old.map(archive::encode) == value.as_ref().map(archive::encode) {
            return Ok(());
        }
        let [old, new] = [old, value.as_ref()].map(|value| value.map_or(0, |value| bytes_of(key, value)));
        let (bytes, quota) = (contents.bytes - old + new, contents.quota);
        if new > old && bytes > quota {
            return Err(mlua::Error::runtime(format!(
                "storage is full: with '{key}' it would take {bytes} bytes, and the host allows {quota}"
            )));
        }
        match value {
            Some(value) => contents.values.insert(key.to_owned(), value),
            None => contents.values.remove(key),
        };
        (contents.bytes, contents.version) = (bytes, contents.version + 1);
        Ok(())
    }
}

/// Empty, with a quota of 1 MiB.
impl Default for Storage {
    fn default() -> Self {
        Self::new(DEFAULT_QUOTA)
    }
}

fn read_key<'a>(given: &'a StackValue, function: &str) -> mlua::Result<&'a str> {
    let key = given.as_bytes().filter(|key| key.len() <= MAX_KEY).and_then(|key| str::from_utf8(key).ok());
    key.ok_or_else(|| {
        let got = describe(given);
        mlua::Error::runtime(format!("{function} takes a key of at most {MAX_KEY} bytes of UTF-8, not {got}"))
    })
}

fn granted(lua: &Lua) -> Option<Storage> {
    lua.app_data_ref::<Storage>().map(|storage| storage.clone()).inspect(|it| it.record(&Journal::of(lua)))
}

fn store(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Function> {
    let budget = kernel.factory.budget.clone();
    lua.create_borrowed_function(move |lua, args| {
        let given = args.get(0);
        let key = read_key(&given, "ui.store")?;
        let (value, _held) = plain::read(&args.get(1), "a stored value", &budget)?;
        let Some(storage) = granted(lua) else { return Ok(false) };
        storage.set(key, (value != Plain::Unit).then_some(value))?;
        Journal::of(lua).see_storage(storage.version());
        Ok(true)
    })
}

fn stored(lua: &Lua, _: &Rc<Kernel>) -> mlua::Result<Function> {
    lua.create_borrowed_function(|lua, args| {
        let given = args.get(0);
        let (key, sandbox) = (read_key(&given, "ui.stored")?, Sandbox::of(lua));
        let value = granted(lua).and_then(|storage| lock(&storage.0).values.get(key).cloned());
        let Some(value) = value else { return Ok(Value::Nil) };
        sandbox.budget().charge(plain::bytes(&value) as u64 / 64).into_lua_err()?;
        Ok(sandbox.to_value(&value)?)
    })
}
