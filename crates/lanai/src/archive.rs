//! The container that storage and recordings share: a line that names the format and its version, and then
//! records of CBOR, each after its length and two checksums. `docs/replay.md` describes it.

use lanai_sandbox::{Error, ErrorKind, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Deep enough for any value that a script can make, and shallow enough for the stack.
const DEPTH: usize = 128;

pub(crate) struct Format {
    /// What its files are called, in their first line and in errors.
    pub(crate) name: &'static str,
    pub(crate) version: u32,
}

impl Format {
    pub(crate) fn header(&self) -> Vec<u8> {
        format!("lanai {} {}\n", self.name, self.version).into_bytes()
    }

    /// Checks the first line, and gives what follows it.
    pub(crate) fn open<'a>(&self, file: &'a [u8]) -> Result<&'a [u8]> {
        let name = self.name;
        let rest = file.strip_prefix(format!("lanai {name} ").as_bytes());
        let rest = rest.ok_or_else(|| unreadable(format!("it is not a Lanai {name} file")))?;
        let end = rest.iter().take(11).position(|&byte| byte == b'\n');
        let version =
            end.and_then(|end| Some((str::from_utf8(&rest[..end]).ok()?.parse::<u32>().ok()?, end)));
        match version {
            Some((version, _)) if version > self.version => Err(unreadable(format!(
                "the {name} file is from a newer Lanai: it has version {version}, and this one reads up to {}",
                self.version
            ))),
            Some((1.., end)) => Ok(&rest[end + 1..]),
            _ => Err(self.damaged("it has no version")),
        }
    }

    /// Takes the first record off `rest`. If the file ends before that does, there is none.
    pub(crate) fn next<'a>(&self, rest: &mut &'a [u8]) -> Result<Option<&'a [u8]>> {
        let Some((&[length, length_sum, sum], after)) = rest
            .split_at_checked(12)
            .and_then(|(head, after)| Some((head.as_chunks::<4>().0.as_array()?, after)))
        else {
            return Ok(None);
        };
        // With a checksum of its own, a damaged length cannot pass for the end of the file.
        let is_whole = |bytes, sum| crc32fast::hash(bytes) == u32::from_le_bytes(sum);
        if !is_whole(&length, length_sum) {
            return Err(self.damaged("a checksum is wrong"));
        }
        let Some((record, after)) = after.split_at_checked(u32::from_le_bytes(length) as usize) else {
            return Ok(None);
        };
        if !is_whole(record, sum) {
            return Err(self.damaged("a checksum is wrong"));
        }
        *rest = after;
        Ok(Some(record))
    }

    pub(crate) fn decode<T: DeserializeOwned>(&self, record: &[u8]) -> Result<T> {
        ciborium::de::from_reader_with_recursion_limit(record, DEPTH).map_err(|error| match error {
            ciborium::de::Error::Semantic(_, cause) => self.damaged(&cause),
            _ => self.damaged("a record cannot be decoded"),
        })
    }

    pub(crate) fn damaged(&self, cause: &str) -> Error {
        unreadable(format!("the {} file is damaged: {cause}", self.name))
    }
}

pub(crate) fn unreadable(message: String) -> Error {
    Error::new(ErrorKind::Unreadable, message)
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("plain data can be written to memory");
    bytes
}

/// A value as a record of a file.
pub(crate) fn record(value: &impl Serialize) -> Vec<u8> {
    let body = encode(value);
    let length = (body.len() as u32).to_le_bytes();
    [&length, &crc32fast::hash(&length).to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body[..]]
        .concat()
}
