//! Reads the names in git's index, for where git cannot be asked what it tracks.

use super::repository::git_dir;
use crate::base::path;
use crate::world::error::Result;
use crate::world::project::Project;

const HEADER: usize = 12;
/// The times, size and mode that come before an entry's hash.
const STAT: usize = 40;
/// Of SHA-1 and SHA-256. The index does not say which it uses.
const HASH_LENGTHS: [usize; 2] = [20, 32];
const HAS_MORE_FLAGS: usize = 0x4000;
const LONGEST_COUNTED: usize = 0xFFF;

/// Whether the index has this path of the project, anything under it, or a submodule or sparse folder around it.
/// None if the index cannot be understood.
pub fn index_holds(project: &Project, name: &str) -> Result<Option<bool>> {
    let workspace = project.workspace;
    let (Some(top), Some(dir)) = (&project.repository, git_dir(project)?) else { return Ok(Some(false)) };
    let sought = (path::relative(top, &path::join(&project.root, name)) + "/").to_ascii_lowercase();
    let concerns = |entry: &[u8]| {
        let entry = [entry.strip_suffix(b"/").unwrap_or(entry), b"/"].concat().to_ascii_lowercase();
        entry.starts_with(sought.as_bytes()) || sought.as_bytes().starts_with(&entry)
    };
    let entries = workspace.entries(&dir)?.unwrap_or_default();
    // A split index keeps most of its names in another file.
    for file in entries.iter().filter(|entry| entry.name == "index" || entry.name.starts_with("sharedindex.")) {
        let index = workspace.source(&path::join(&dir, &file.name))?.unwrap_or_default();
        match HASH_LENGTHS.into_iter().find_map(|length| any_name(&index, length, &concerns)) {
            Some(false) => {}
            other => return Ok(other),
        }
    }
    Ok(Some(false))
}

fn any_name(index: &[u8], hash_length: usize, test: &dyn Fn(&[u8]) -> bool) -> Option<bool> {
    let number = |at: usize, length: usize| {
        Some(index.get(at..at + length)?.iter().fold(0, |sum, byte| sum << 8 | usize::from(*byte)))
    };
    let version = number(4, 4).filter(|version| index.starts_with(b"DIRC") && (2..=4).contains(version))?;
    let (mut at, mut name, mut found) = (HEADER, Vec::new(), false);
    for _ in 0..number(8, 4)? {
        let start = at;
        let flags = number(start + STAT + hash_length, 2)?;
        at += STAT + hash_length + if flags & HAS_MORE_FLAGS == 0 { 2 } else { 4 };
        // Version 4 gives how much of the last name to take off, in seven bits a byte.
        let mut unshared = if version == 4 { 0 } else { name.len() };
        let mut goes_on = version == 4;
        while goes_on {
            let byte = number(at, 1)?;
            goes_on = byte >= 0x80;
            unshared = unshared.checked_mul(0x80)?.checked_add((byte & 0x7F) + usize::from(goes_on))?;
            at += 1;
        }
        name.truncate(name.len().checked_sub(unshared)?);
        let length = memchr::memchr(0, index.get(at..)?)?;
        name.extend_from_slice(&index[at..at + length]);
        if name.len().min(LONGEST_COUNTED) != flags & LONGEST_COUNTED {
            return None;
        }
        at = if version == 4 { at + length + 1 } else { start + (at + length + 1 - start).next_multiple_of(8) };
        found |= test(&name[..name.len().min(LONGEST_COUNTED)]);
    }
    Some(found)
}
