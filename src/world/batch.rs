//! The answers that carry many files in one run of bytes, since each crossing of the boundary has a price.
//!
//! Numbers are little-endian. A field is a 32-bit length and that many bytes. `js/node/batch.ts` writes the same.

use std::collections::BTreeMap;

use crate::base::path;
use crate::world::boundary::{Answer, Bytes};

/// Three 64-bit floats. A path that is absent has a size of -1.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub size: f64,
    pub modified_ms: f64,
    /// Unlike the time of modification, no tool can set this one back.
    pub changed_ms: f64,
}

impl Stamp {
    fn of(bytes: &[u8; 24]) -> Self {
        let number = |position: usize| f64::from_le_bytes(bytes.as_chunks().0[position]);
        Self { size: number(0), modified_ms: number(1), changed_ms: number(2) }
    }

    /// Files in memory have no times.
    fn in_memory(bytes: Option<&Bytes>) -> Self {
        Self { size: bytes.map_or(-1.0, |bytes| bytes.len() as f64), modified_ms: 0.0, changed_ms: f64::MAX }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        [self.size, self.modified_ms, self.changed_ms].map(f64::to_le_bytes).concat()
    }
}

/// A stamp, then fields for the path, where it leads if through a link, an error code and the contents.
pub struct File<'a> {
    pub stamp: Stamp,
    pub path: &'a str,
    pub real: &'a str,
    pub contents: Contents<'a>,
}

#[derive(Clone, Copy)]
pub enum Contents<'a> {
    /// It is absent, empty or a folder.
    None,
    Unreadable(&'a str),
    Bytes(&'a [u8]),
}

/// No bytes, where the driver could not answer.
pub fn bytes(answer: Answer) -> Bytes {
    if let Answer::File { bytes, .. } = answer { bytes } else { Bytes::default() }
}

fn field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, after) = rest.split_first_chunk()?;
    let (field, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *rest = after;
    Some(field)
}

pub fn stamps(bytes: &[u8]) -> impl Iterator<Item = Stamp> {
    bytes.as_chunks().0.iter().map(Stamp::of)
}

/// A field for each span that was asked for.
pub fn spans(mut bytes: &[u8], count: usize) -> Vec<&[u8]> {
    (0..count).map(|_| field(&mut bytes).unwrap_or_default()).collect()
}

/// As much of the span as there is.
pub fn span(bytes: &[u8], (offset, length): (u32, u32)) -> &[u8] {
    let rest = bytes.get(offset as usize..).unwrap_or_default();
    &rest[..rest.len().min(length as usize)]
}

pub fn files(mut rest: &[u8]) -> Vec<File<'_>> {
    let file = || {
        let (stamp, after) = rest.split_first_chunk()?;
        rest = after;
        let mut text = || str::from_utf8(field(&mut rest)?).ok();
        let (path, real, code) = (text()?, text()?, text()?);
        let contents = match field(&mut rest)? {
            _ if !code.is_empty() => Contents::Unreadable(code),
            [] => Contents::None,
            bytes => Contents::Bytes(bytes),
        };
        Some(File { stamp: Stamp::of(stamp), path, real, contents })
    };
    std::iter::from_fn(file).collect()
}

pub fn stamps_in(files: &BTreeMap<String, Bytes>, root: &str, paths: &str) -> Answer {
    let stamp = |file| Stamp::in_memory(files.get(&path::join(root, file))).to_bytes();
    Answer::File { bytes: paths.split_terminator('\0').flat_map(stamp).collect::<Vec<u8>>().into(), real: None }
}

pub fn files_in(files: &BTreeMap<String, Bytes>, root: &str, paths: &str, suffix: &str, limit: u32) -> Answer {
    let mut out = Vec::new();
    let mut add = |file: &str, bytes: Option<&Bytes>| {
        out.append(&mut Stamp::in_memory(bytes).to_bytes());
        let contents: &[u8] = bytes.map_or(&[], |bytes| bytes);
        let (code, contents) = if contents.len() > limit as usize { ("EFBIG", &[][..]) } else { ("", contents) };
        for field in [file.as_bytes(), &[], code.as_bytes(), contents] {
            out.extend_from_slice(&(field.len() as u32).to_le_bytes());
            out.extend_from_slice(field);
        }
    };
    for file in paths.split_terminator('\0') {
        let whole = path::join(root, file);
        add(file, files.get(&whole));
        let inside =
            files.range(path::join(&whole, "")..).map_while(|(at, bytes)| Some((path::below(&whole, at)?, bytes)));
        for (name, bytes) in inside.filter(|(name, _)| name.ends_with(suffix) && !name.contains('/')) {
            add(&path::join(file, name), Some(bytes));
        }
    }
    Answer::File { bytes: out.into(), real: None }
}
