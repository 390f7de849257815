//! One place under two spellings, on a disk that ignores case. On macOS each volume decides that for itself.

use crate::base::path;
use crate::world::error::{Result, tolerate};
use crate::world::workspace::{Workspace, listing, stat};

/// `file`, spelled as `place` is if it is that place or lies in it.
pub fn in_case_of(workspace: &Workspace, place: &str, file: String) -> Result<String> {
    let is_alike = !place.is_ascii() || file.get(..place.len()).is_some_and(|start| start.eq_ignore_ascii_case(place));
    if is_alike && !file.starts_with(place) { respelled(workspace, place, file) } else { Ok(file) }
}

fn respelled(workspace: &Workspace, place: &str, file: String) -> Result<String> {
    let lower = place.to_lowercase();
    let Some(start) = path::ancestors(&file).find(|start| start.to_lowercase() == lower) else { return Ok(file) };
    let is_same = workspace.request.windows || tolerate(is_one_place(workspace, place, start))?.unwrap_or(false);
    Ok(if is_same { [place, &file[start.len()..]].concat() } else { file })
}

/// A name that opens, although its folder does not list it, is another spelling of one that is listed.
fn is_one_place(workspace: &Workspace, one: &str, other: &str) -> Result<bool> {
    let parts = || path::ancestors(one).zip(path::ancestors(other)).filter(|(a, b)| path::name(a) != path::name(b));
    let folder = |part| path::parent(part).unwrap_or_default();
    workspace.want(stat(other));
    parts().for_each(|(part, _)| workspace.want(listing(folder(part))));
    if workspace.kind(other)?.is_none() {
        return Ok(false);
    }
    for (part, twin) in parts() {
        let entries = workspace.entries(folder(part))?.unwrap_or_default();
        if [part, twin].iter().all(|it| entries.iter().any(|entry| entry.name == path::name(it))) {
            return Ok(false);
        }
    }
    Ok(true)
}
