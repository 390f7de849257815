//! Makes files what they were in a stored tree, and saves what that removes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Work;
use super::copies::{self, Held};
use super::work::Phase;
use crate::base::path;
use crate::world::boundary::{EntryKind, Process};
use crate::world::error::{Result, tolerate};
use crate::world::git::Git;
use crate::world::tree;
use crate::world::tree::{ABSENT, FOLDER, Tree};
use crate::world::workspace::{source_file, stat};

const CHMOD_TIMEOUT_MS: u32 = 60_000;

/// A rollback under way.
#[derive(Clone, Deserialize, Serialize)]
pub struct Restoring {
    pub checkpoint: String,
    /// Still to be put back.
    pub files: BTreeSet<String>,
    pub done: Vec<String>,
    /// Left as they are, and named.
    pub kept: Vec<String>,
}

pub fn saved_dir(work: &Work) -> String {
    let workspace = work.project.workspace;
    format!("rolled-back/{}-{:04x}", workspace.now().date(), workspace.request.seed & 0xFFFF)
}

/// Stages the next part of it. Gives what is to be run afterwards, and the phase that follows.
pub fn advance(work: &Work, then: &Tree, mut restoring: Restoring) -> Result<(Vec<Process>, Phase)> {
    let (project, workspace) = (&work.project, work.project.workspace);
    let names = std::mem::take(&mut restoring.files);
    let files: Vec<&String> = names.iter().collect();
    files.iter().for_each(|file| workspace.want(source_file(&path::join(&project.root, file))));
    let now = work.tree()?;
    let digests = tree::digests(project, names.iter().cloned().collect())?;
    let held = copies::contents_in(work, then, &files)?;
    let committed = BTreeSet::from_iter(tree::files_between(project, then.head.as_deref(), now.head.as_deref())?);
    let saved = work.local(&saved_dir(work));
    workspace.make_private(saved.clone());

    let new: BTreeSet<_> =
        files.iter().zip(&held).filter(|(_, held)| matches!(held, Held::Nothing)).map(|(file, _)| *file).collect();
    let (mut blocked, mut in_the_way, mut cleared) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for (file, _) in files.iter().zip(&held).filter(|(_, held)| held.bytes().is_some()) {
        match obstacle(work, file, digests.get(*file).map_or(ABSENT, String::as_str))? {
            None => {}
            Some((place, inside))
                if !matches!(work.resumed, Some((Phase::Cleared(_), _)))
                    && inside.iter().all(|file| new.contains(file)) =>
            {
                in_the_way.insert(place);
                cleared.extend(inside);
            }
            // Git would delete what is there.
            Some(_) => drop(blocked.insert(*file)),
        }
    }
    if !in_the_way.is_empty() {
        // One change cannot both remove a file and make a folder of its name.
        in_the_way
            .iter()
            .for_each(|place| workspace.move_dir(&path::join(&project.root, place), &path::join(&saved, place)));
        restoring.files.extend(names.iter().filter(|file| !cleared.contains(*file)).cloned());
        restoring.done.extend(cleared);
        return Ok((Vec::new(), Phase::Cleared(restoring)));
    }

    let (mut from_git, mut from_copies) = (Vec::new(), Vec::new());
    for (file, held) in files.into_iter().zip(held) {
        let (absolute, digest) = (path::join(&project.root, file), digests.get(file).map_or(ABSENT, String::as_str));
        // Also where the bytes are the same: the mode may differ, or a killed rollback may have left it uncommitted.
        let git_sees_change = now.dirty.contains_key(file) || committed.contains(file);
        let current = tolerate(project.own_source(file))?;
        let is_back = match &held {
            Held::Unknown => false,
            Held::Nothing if digest == ABSENT => then.dirty.contains_key(file) || !now.dirty.contains_key(file),
            Held::Nothing => digest == FOLDER && !git_sees_change,
            Held::Committed(bytes) => !git_sees_change && matches!(&current, Ok(Some(current)) if current == bytes),
            Held::Copied { digest: before, .. } => {
                digest == before && (then.dirty.contains_key(file) || !committed.contains(file))
            }
        };
        if is_back {
            continue;
        }
        // A file that git ignores may have been there before the plan listed it.
        let is_unseen = !git_sees_change && !then.dirty.contains_key(file) && !then.listed.contains_key(file);
        let is_known = held.bytes().is_some() || matches!(held, Held::Nothing) && !is_unseen;
        let Some(current) = current.ok().filter(|_| is_known && !blocked.contains(file)) else {
            restoring.kept.push(file.clone());
            continue;
        };
        if let Some(current) = &current {
            // Under its own name, a test runner would find it and run it.
            workspace.overwrite(&(path::join(&saved, file) + ".saved"), current.clone())?;
        }
        match held {
            // Git applies the file's mode and filters.
            Held::Committed(_) => from_git.push(file.clone()),
            Held::Copied { bytes, digest } => {
                workspace.write_source(&absolute, bytes)?;
                from_copies.push((file, digest));
            }
            _ if current.is_some() => workspace.remove(&absolute)?,
            _ => {}
        }
        restoring.done.push(file.clone());
    }
    if !restoring.done.is_empty() {
        let (name, saved) = (&restoring.checkpoint, project.relative(&saved));
        work.note(&format!("rolled back to {name}; what that removed is in {saved}/"))?;
    }
    let mut processes = mode_changes(work, &from_copies)?;
    let source = format!("--source={}", then.head.as_deref().unwrap_or_default());
    // An index of its own leaves the user's alone, and works where .git is read-only.
    let restore =
        Git::new(&project.root, &["restore", "--worktree", &source]).env("GIT_INDEX_FILE", &work.local("index"));
    processes.extend((!from_git.is_empty()).then(|| restore.on_files(&from_git).into_process()));
    Ok((processes, Phase::Restored(restoring)))
}

/// The folder that has this file's place, or the file that has the place of one of its folders; and the files there.
fn obstacle(work: &Work, file: &str, digest: &str) -> Result<Option<(String, Vec<String>)>> {
    let (root, workspace) = (&work.project.root, work.project.workspace);
    if digest == FOLDER {
        let inside = tolerate(crate::world::folder::files_in(workspace, &path::join(root, file)))?;
        return Ok(inside.ok().map(|inside| (file.into(), inside.iter().map(|name| path::join(file, name)).collect())));
    }
    let folders = file.match_indices('/').filter(|_| digest == ABSENT).map(|(end, _)| &file[..end]);
    folders.clone().for_each(|folder| workspace.want(stat(&path::join(root, folder))));
    for folder in folders {
        if workspace.kind(&path::join(root, folder))?.is_some_and(|kind| kind != EntryKind::Dir) {
            return Ok(Some((folder.into(), vec![folder.into()])));
        }
    }
    Ok(None)
}

/// For files whose bytes are put back, each with its digest then. A digest also covers whether the file can be run.
fn mode_changes(work: &Work, files: &[(&String, String)]) -> Result<Vec<Process>> {
    let project = &work.project;
    // No copy can be run, so one that matches its name was of a file that could not.
    let copy = |digest: &str| project.relative(&copies::copy_of(work, digest));
    let digests =
        tree::digests(project, files.iter().flat_map(|(file, digest)| [file.to_string(), copy(digest)]).collect())?;
    let mode = |digest: &String| if digests.get(&copy(digest)) == Some(digest) { "a-x" } else { "+x" };
    let run = |mode: &str, file: &str| Process {
        argv: vec!["chmod".into(), mode.into(), format!("./{file}")],
        cwd: project.root.clone(),
        timeout_ms: CHMOD_TIMEOUT_MS,
        ..Process::default()
    };
    let changed = files.iter().filter(|(file, digest)| digests.get(*file) != Some(digest));
    // A copy has no mode, and a secret must not come back open to others.
    let secrets = files.iter().filter(|(file, _)| work.is_seldom_work(file) && !project.workspace.request.windows);
    Ok(changed
        .map(|(file, digest)| run(mode(digest), file))
        .chain(secrets.map(|(file, _)| run("go-rwx", file)))
        .collect())
}
