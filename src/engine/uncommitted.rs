//! The work that no commit holds yet.

use std::collections::BTreeSet;

use super::{Work, baseline};
use crate::base::path;
use crate::world::boundary::{Answer, Query};
use crate::world::error::Result;
use crate::world::tree;

/// Past these, git is the quicker.
const MOST_FILES: usize = 64;
const LARGEST_FILE: u32 = 128 << 10;

pub fn by_git(work: &Work) -> Result<BTreeSet<String>> {
    let changes = baseline::changes(work)?;
    let mut files = work.record.suspended.as_ref().map_or(&changes.ours, |rest| &rest.ours).clone();
    files.extend(changes.mixed.iter().chain(&work.record.carried).cloned());
    files.retain(|file| changes.now.dirty.contains_key(file));
    Ok(if changes.now.in_git { files } else { changes.ours })
}

/// Looks only at the files that the plan names, since git's look at the whole tree takes longer than all the rest of
/// a hook. None where their digests from the start of the step cannot tell.
pub fn among_listed(work: &Work) -> Result<Option<Vec<String>>> {
    let since =
        work.record.baseline.as_ref().filter(|_| work.record.suspended.is_none() && work.record.carried.is_empty());
    let Some(then) = since.map(|id| work.stored_tree(id)).transpose()?.flatten() else { return Ok(None) };
    let listed = work.listed()?;
    let is_known = |file: &String| !file.contains('*') && then.listed.contains_key(file);
    if !then.in_git || listed.names().count() > MOST_FILES || !listed.names().all(is_known) {
        return Ok(None);
    }
    let workspace = work.project.workspace;
    let query = |file: &str| Query::File { path: path::join(&work.project.root, file), limit: LARGEST_FILE };
    listed.names().for_each(|file| workspace.want(query(file)));
    let mut changed = Vec::new();
    for file in listed.names() {
        let is_same = match &*workspace.ask(query(file))? {
            Answer::File { bytes, real: None } => tree::is_digest_of(&then.listed[file], bytes),
            Answer::Absent => then.listed[file] == tree::ABSENT,
            _ => return Ok(None),
        };
        changed.extend((!is_same).then(|| file.clone()));
    }
    Ok(Some(changed))
}
