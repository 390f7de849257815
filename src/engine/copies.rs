//! What a file held at some earlier moment: in a commit, or else in a copy that the engine saved.

use super::Work;
use super::ownership::{Owner, Owners};
use crate::base::bytes::Bytes;
use crate::base::path;
use crate::world::error::{Result, tolerate};
use crate::world::tree::{self, ABSENT, FOLDER, Tree};
use crate::world::workspace::plan_file;

const COPIES: &str = "copies";

/// Saves the uncommitted and ignored files that the plan may change, since no commit holds what they were.
pub fn save(work: &Work, tree: &Tree) -> Result<()> {
    const MOST: usize = 500;
    let workspace = work.project.workspace;
    let (listed, owners) = (work.listed()?, Owners::of(work, None)?);
    let may_change = |(file, digest): &(&String, &String)| {
        let is_plans = listed.holds(file) || work.record.carried.contains(*file);
        *digest != ABSENT && *digest != FOLDER && is_plans && owners.of_file(file) != Owner::Nobody
    };
    let ignored = tree::ignored(&work.project, &listed, tree.in_git)?;
    let ignored = tree.listed.iter().filter(|(file, _)| ignored.contains(*file));
    let files: Vec<(&String, &String)> = ignored.chain(&tree.dirty).filter(may_change).take(MOST).collect();
    for (file, digest) in &files {
        workspace.want(plan_file(&path::join(&work.project.root, file)));
        workspace.want(crate::world::workspace::stat(&copy_of(work, digest)));
    }
    for (file, digest) in files {
        if let Ok(Some(bytes)) = tolerate(work.project.own_file(file))? {
            store_copy(work, digest, bytes)?;
        }
    }
    Ok(())
}

/// What a file held in some tree.
pub enum Held {
    Unknown,
    Nothing,
    Committed(Bytes),
    /// No commit has it. `digest` also names the copy.
    Copied {
        bytes: Bytes,
        digest: String,
    },
}

impl Held {
    pub fn bytes(&self) -> Option<&Bytes> {
        match self {
            Self::Committed(bytes) | Self::Copied { bytes, .. } => Some(bytes),
            Self::Unknown | Self::Nothing => None,
        }
    }
}

pub fn copy_of(work: &Work, digest: &str) -> String {
    work.local(&path::join(COPIES, path::name(digest)))
}

pub fn store_copy(work: &Work, digest: &str, bytes: impl Into<Bytes>) -> Result<()> {
    work.project.workspace.make_private(work.local(COPIES));
    work.store(&path::join(COPIES, digest), bytes)
}

pub fn contents_in(work: &Work, tree: &Tree, files: &[&String]) -> Result<Vec<Held>> {
    let workspace = work.project.workspace;
    let digests = files.iter().filter_map(|file| tree.dirty.get(*file));
    digests.for_each(|digest| workspace.want(plan_file(&copy_of(work, digest))));
    let committed = tree::contents_at(&work.project, tree.head.as_deref(), files)?;
    let held = |(file, committed): (&&String, Option<Bytes>)| {
        let digest = match (tree.dirty.get(*file), committed) {
            (None, Some(bytes)) => return Ok(Held::Committed(bytes)),
            (digest, _) => digest.or(tree.listed.get(*file)),
        };
        let Some(digest) = digest.filter(|digest| *digest != ABSENT && *digest != FOLDER) else {
            return Ok(Held::Nothing);
        };
        let copy = workspace.bytes(&copy_of(work, digest))?;
        Ok(copy.map_or(Held::Unknown, |bytes| Held::Copied { bytes, digest: digest.clone() }))
    };
    files.iter().zip(committed).map(held).collect()
}
