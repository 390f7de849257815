//! The files in a plan's folder, for moving or copying it.

use crate::base::path;
use crate::world::boundary::EntryKind;
use crate::world::error::{Result, refused};
use crate::world::limits::DEPTH;
use crate::world::workspace::{Workspace, listing, stat};
use crate::world::{limits, links};

/// By their paths from `dir`. What a link to a folder leads to is not the plan's.
pub fn files_in(workspace: &Workspace, dir: &str) -> Result<Vec<String>> {
    let real = links::real_of(workspace, dir)?;
    let (mut files, mut level, mut count) = (Vec::new(), vec![dir.to_string()], 0);
    for _ in 0..=DEPTH {
        level.iter().for_each(|folder| [listing, stat].iter().for_each(|query| workspace.want(query(folder))));
        for folder in std::mem::take(&mut level) {
            if links::real_of(workspace, &folder)? != [&real, &folder[dir.len()..]].concat() {
                continue;
            }
            for entry in workspace.entries(&folder)?.unwrap_or_default() {
                let inner = path::join(&folder, &entry.name);
                count += 1;
                match entry.kind {
                    EntryKind::Dir => level.push(inner),
                    EntryKind::File => files.push(path::relative(dir, &inner)),
                    EntryKind::Other => {}
                }
            }
        }
        limits::require_few(count, "files", || workspace.shown(dir))?;
        if level.is_empty() {
            return Ok(files);
        }
    }
    let message = format!("{} has folders deeper than the limit of {DEPTH}", workspace.shown(dir));
    Err(refused(message, "Move what is not the plan's out of it."))
}
