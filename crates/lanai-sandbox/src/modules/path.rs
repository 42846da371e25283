//! Luau's rules for what a `require` names.
//!
//! A module's path is its file's without the extension, and `folder/init.luau` is the module `folder`.
//! `./` and `../` start from the folder that holds the calling module, `@self/` from that module itself,
//! and any other `@alias` from the nearest `.luaurc` that defines it. Failures are causes, in words.

use std::io;

use lanai_budget::Budget;

use super::{Resolver, luaurc};

const ENDINGS: [&str; 4] = [".luau", ".lua", "/init.luau", "/init.lua"];
const CONFIG_BYTES: usize = 64 << 10;
/// An alias may be defined by another, and so on this many times.
const ALIAS_HOPS: usize = 8;
/// What one visit to the resolver costs, in steps.
const READ_STEPS: u64 = 100;

/// `base` and then `rest`, as a [`Resolver`] expects a path: with `/` between parts, no `.`, and `..` only
/// at the start.
///
/// ```
/// assert_eq!(lanai_sandbox::join_path("app/pages", "../logo.png"), "app/logo.png");
/// ```
pub fn join(base: &str, rest: &str) -> String {
    let mut parts = Vec::new();
    for part in base.split(['/', '\\']).chain(rest.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let root = if base.starts_with(['/', '\\']) { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}

pub(super) struct Finder<'a> {
    pub resolver: &'a dyn Resolver,
    pub budget: &'a Budget,
}

impl Finder<'_> {
    /// The path of the module that the file `caller` means by `request`.
    pub(super) fn locate(&self, caller: &str, request: &str) -> Result<String, String> {
        let caller = join(caller, "");
        let stem = caller.strip_suffix(".luau").or(caller.strip_suffix(".lua")).unwrap_or(&caller);
        let module = if stem.rsplit('/').next() == Some("init") { join(stem, "..") } else { stem.to_owned() };

        let (mut folder, mut request) = (join(&module, ".."), request.replace('\\', "/"));
        if !["./", "../", "@"].iter().any(|start| request.starts_with(start)) {
            return Err("a path must start with `./`, `../` or `@`".into());
        }
        for _ in 0..=ALIAS_HOPS {
            let Some(aliased) = request.strip_prefix('@') else {
                return Ok(join(if request.starts_with('/') { "/" } else { &folder }, &request));
            };
            let (alias, rest) = aliased.split_once('/').unwrap_or((aliased, ""));
            if alias.eq_ignore_ascii_case("self") {
                return Ok(join(&module, rest));
            }
            let (home, target) = self.alias(&folder, alias)?;
            (folder, request) = (home, format!("{target}/{rest}"));
        }
        Err("its aliases form a cycle".into())
    }

    /// The folder of the nearest `.luaurc` that defines `alias`, and the definition.
    fn alias(&self, folder: &str, alias: &str) -> Result<(String, String), String> {
        let mut folder = folder.to_owned();
        loop {
            let file = join(&folder, ".luaurc");
            let config = match self.fetch(&file, CONFIG_BYTES) {
                Ok(Some(config)) if config.len() > CONFIG_BYTES => {
                    return Err(format!("{file} is too large"));
                }
                Ok(Some(config)) => luaurc::parse(&config).map_err(|error| format!("{file}: {error}"))?,
                Ok(None) => serde_json::Value::Null,
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => break,
                Err(error) => return Err(format!("{file}: {error}")),
            };
            let mut aliases = config["aliases"].as_object().into_iter().flatten();
            if let Some((_, target)) = aliases.find(|(name, _)| name.eq_ignore_ascii_case(alias)) {
                let target =
                    target.as_str().ok_or_else(|| format!("{file}: the alias `{alias}` is not a string"))?;
                return Ok((folder, target.to_owned()));
            }
            let parent = join(&folder, "..");
            if parent.len() >= folder.len() {
                break;
            }
            folder = parent;
        }
        Err(format!("neither the host nor a .luaurc defines `@{alias}`"))
    }

    /// The name and bytes of the one file that is `module`.
    pub(super) fn read(&self, module: &str) -> Result<(String, Vec<u8>), String> {
        let (mut found, mut refusal) = (None::<(String, Vec<u8>)>, None);
        for ending in ENDINGS {
            let file =
                if ending.starts_with('/') { join(module, ending) } else { format!("{module}{ending}") };
            match (self.fetch(&file, self.budget.limits().source_size), &found) {
                (Ok(Some(_)), Some((other, _))) => return Err(format!("it could be {other} or {file}")),
                (Ok(Some(source)), None) => found = Some((file, source)),
                (Ok(None), _) => {}
                (Err(error), _) => drop(refusal.get_or_insert(format!("{file}: {error}"))),
            }
        }
        found.ok_or_else(|| {
            refusal.unwrap_or_else(|| format!("there is no {module}.luau or {module}/init.luau"))
        })
    }

    fn fetch(&self, file: &str, most: usize) -> io::Result<Option<Vec<u8>>> {
        self.budget.charge(READ_STEPS).map_err(io::Error::other)?;
        self.resolver.read(file, most)
    }
}
