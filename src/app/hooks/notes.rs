//! What hooks remember of one conversation. Losing it repeats a line or restarts a count, and no more.

use bstr::ByteSlice;
use xxhash_rust::xxh64::xxh64;

use super::binding;
use crate::engine::Work;
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;
use crate::world::workspace::plan_file;

#[derive(Clone, Default, PartialEq)]
pub struct Notes {
    /// The plan that the rest is about.
    pub plan: String,
    /// Whether the conversation has been told that the plan exists.
    pub knows: bool,
    /// Edits of project files since the plan had this fingerprint.
    pub edits: u32,
    pub edits_since: String,
    /// How often the gate has held, and the plan's fingerprint the last time.
    pub holds: u32,
    pub held_at: String,
    /// The digest of the last fault that was reported.
    pub fault: String,
    /// Whether a project file was edited since the gate last held.
    pub has_edited: bool,
}

impl Notes {
    pub fn load(project: &Project, id: &str) -> Result<Self> {
        let bytes = tolerate(project.workspace.bytes(&binding::notes_file(&project.root, id)))?
            .ok()
            .flatten()
            .unwrap_or_default();
        let text = bytes.to_str_lossy();
        let mut lines = text.lines();
        let mut next = || lines.next().unwrap_or_default();
        Ok(Self {
            plan: next().into(),
            knows: next() == "true",
            edits: next().parse().unwrap_or(0),
            edits_since: next().into(),
            holds: next().parse().unwrap_or(0),
            held_at: next().into(),
            fault: next().into(),
            has_edited: next() == "true",
        })
    }

    pub fn turn_to(&mut self, label: String) {
        if self.plan != label {
            *self = Self { plan: label, fault: std::mem::take(&mut self.fault), ..Self::default() };
        }
    }

    pub fn save(&self, project: &Project, id: &str, optional: bool) -> Result<()> {
        let Self { plan, knows, edits, edits_since, holds, held_at, fault, has_edited } = self;
        let text = format!("{plan}\n{knows}\n{edits}\n{edits_since}\n{holds}\n{held_at}\n{fault}\n{has_edited}\n");
        binding::write_hidden(project.workspace, &binding::notes_file(&project.root, id), text, optional)
    }
}

/// Changes whenever something is recorded in the plan, by a command or by hand.
pub fn fingerprint(work: &Work) -> Result<String> {
    let workspace = work.project.workspace;
    let files = work.location.files(crate::formats::Role::Written)?;
    files.iter().for_each(|file| workspace.want(plan_file(file)));
    // The other files grow with each entry, so their lengths tell enough.
    let mut print = format!("{:x}", xxh64(&workspace.bytes(&files[0])?.unwrap_or_default(), 0));
    for file in &files[1..] {
        print += &format!(" {}", workspace.bytes(file)?.map_or(0, |bytes| bytes.len()));
    }
    Ok(print)
}
