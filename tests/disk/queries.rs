//! Answers the core's queries from the disk, as `js/node/reads.ts` does.

use std::fs;
use std::io::{self, ErrorKind};

use plankeep::{Answer, Bytes, DigestPrefixes, Entry, EntryKind, Query, Snapshot};

use super::{make_parent, processes, real_path, sorted_entries, walk};
use crate::support::Command;

pub fn answer(query: &Query, command: &Command) -> Answer {
    or_failure(try_answer(query, command))
}

pub fn or_failure(answer: io::Result<Answer>) -> Answer {
    answer.unwrap_or_else(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Answer::Absent,
        ErrorKind::PermissionDenied => Answer::Unreadable("EACCES".into()),
        _ => Answer::Unreadable("EIO".into()),
    })
}

fn try_answer(query: &Query, command: &Command) -> io::Result<Answer> {
    Ok(match query {
        Query::File { path, limit } => match fs::metadata(path)? {
            found if !found.is_file() => Answer::Unreadable("EISDIR".into()),
            found if found.len() > u64::from(*limit) => Answer::TooLarge,
            _ => Answer::File { bytes: fs::read(path)?.into(), real: link_target(path)? },
        },
        Query::Stat { path } => Answer::Stat { kind: kind(path)?, real: link_target(path)? },
        Query::Dir { path } => {
            let entry = |(name, _)| Entry { kind: kind(&format!("{path}/{name}")).unwrap_or(EntryKind::Other), name };
            Answer::Dir { entries: sorted_entries(path)?.into_iter().map(entry).collect(), real: link_target(path)? }
        }
        Query::Settled { .. } => Answer::Settled,
        Query::Walk { root, skip } => Answer::Paths(files(root, skip)),
        Query::Scan { root, word, skip } => {
            let is_hit = |bytes: Vec<u8>| {
                !bytes.iter().take(8000).any(|byte| *byte == 0) && String::from_utf8_lossy(&bytes).contains(word)
            };
            let mut paths = files(root, skip);
            paths.retain(|path| fs::read(format!("{root}/{path}")).is_ok_and(is_hit));
            Answer::Paths(paths)
        }
        Query::Digests { root, paths, staged, prefixes } => {
            let staged = |path: &String| staged.iter().find(|(name, _)| name == path).map(|(_, bytes)| bytes);
            let digest = |path| digest(&format!("{root}/{path}"), staged(path), prefixes).unwrap_or_default();
            Answer::Paths(paths.iter().map(digest).collect())
        }
        Query::Stamps { root, .. } | Query::Files { root, .. } => {
            // The core knows the layout of these answers, and gives them for files in memory.
            let paths = files(root, &[".git".into()]).into_iter().map(|path| format!("{root}/{path}"));
            let contents = paths.filter_map(|path| fs::read(&path).ok().map(|bytes| (path, bytes.into())));
            Snapshot::complete(contents).get(query).expect("a complete snapshot answers everything").into_owned()
        }
        Query::Spans { path, spans } => {
            let (contents, mut fields) = (fs::read(path)?, Vec::new());
            for &(offset, length) in spans {
                let rest = contents.get(offset as usize..).unwrap_or_default();
                let span = &rest[..rest.len().min(length as usize)];
                fields.extend((span.len() as u32).to_le_bytes().iter().chain(span));
            }
            Answer::File { bytes: fields.into(), real: None }
        }
        Query::Cache { files } => {
            for (path, bytes) in files {
                make_parent(path)?;
                fs::write(path, &**bytes)?;
            }
            Answer::Settled
        }
        Query::Read { process } => processes::run(process, command)?,
        Query::Stdin { limit } if command.input.len() > *limit as usize => Answer::TooLarge,
        Query::Stdin { .. } => Answer::File { bytes: command.input.clone().into(), real: None },
        Query::Env { name } => {
            let value = command.env.iter().rfind(|(key, _)| key == name).map(|(_, value)| value.clone());
            Answer::Text(value.unwrap_or_default())
        }
        // No case has a host's transcripts.
        Query::Recent { root, .. } if !fs::exists(root)? => Answer::Absent,
        other => panic!("the native driver cannot answer {other:?}"),
    })
}

/// As in `js/node/trees.ts`: SHA-1 of the file's kind, then its bytes. The kind makes a new mode count as a change.
fn digest(path: &str, staged: Option<&Bytes>, prefixes: &DigestPrefixes) -> io::Result<String> {
    let (kind, bytes) = match (fs::symlink_metadata(path), staged) {
        (Ok(found), _) if found.is_symlink() => {
            (prefixes.other, fs::read_link(path)?.into_os_string().into_encoded_bytes())
        }
        (Ok(found), _) if !found.is_file() => (prefixes.other, Vec::new()),
        (found, _) => {
            let kind = if found.is_ok_and(|found| is_executable(&found)) { prefixes.executable } else { prefixes.file };
            (kind, staged.map_or_else(|| fs::read(path), |bytes| Ok(bytes.to_vec()))?)
        }
    };
    Ok(sha1_smol::Sha1::from([kind.as_bytes(), &bytes].concat()).digest().to_string())
}

#[cfg(unix)]
fn is_executable(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(file) & 0o100 != 0
}

#[cfg(not(unix))]
fn is_executable(_file: &fs::Metadata) -> bool {
    false
}

fn files(root: &str, skip: &[String]) -> Vec<String> {
    let is_skipped = |name: &str, path: &str| skip.iter().any(|it| it == name || it.strip_prefix('/') == Some(path));
    let entries = walk(root, "", &is_skipped).unwrap_or_default();
    entries.into_iter().filter(|(_, kind)| kind.is_file()).map(|(path, _)| path).collect()
}

fn kind(path: &str) -> io::Result<EntryKind> {
    Ok(match fs::metadata(path)? {
        found if found.is_file() => EntryKind::File,
        found if found.is_dir() => EntryKind::Dir,
        _ => EntryKind::Other,
    })
}

/// Where the path leads, if it passes through a link.
fn link_target(path: &str) -> io::Result<Option<String>> {
    Ok(Some(real_path(path)?).filter(|real| real != path))
}
