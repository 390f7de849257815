//! Removes what hooks remember of plans that have ended. Commands do it, so that hooks never pay for it.

use bstr::ByteSlice;

use super::{binding, signpost};
use crate::base::path;
use crate::world::boundary::{Answer, EntryKind};
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;
use crate::world::workspace::{Workspace, listing, source_file};

/// `ended` is the plan that this very command closes.
pub fn conversations(workspace: &Workspace, root: &str, ended: Option<&str>) -> Result<()> {
    let dir = binding::folder(root);
    let Ok(answer) = tolerate(workspace.ask(listing(&dir)))? else { return Ok(()) };
    let Answer::Dir { entries, .. } = &*answer else { return Ok(()) };
    let files = entries.iter().filter(|entry| entry.kind == EntryKind::File).map(|entry| path::join(&dir, &entry.name));
    let files: Vec<String> = files.collect();
    files.iter().for_each(|file| workspace.want(source_file(file)));
    let project = Project::around(workspace, root)?;
    let mut verdicts = std::collections::BTreeMap::new();
    for file in &files {
        // A binding and its notes both begin with their plan. The mark of an offer is empty.
        let bytes = tolerate(workspace.source(file))?.ok().flatten().unwrap_or_default();
        let Some(label) = bytes.lines().next().map(|line| line.to_str_lossy().into_owned()) else { continue };
        if let Some(root) = signpost::target(&label) {
            if !signpost::holds(workspace, root, path::name(file))? {
                workspace.remove(file)?;
            }
            continue;
        }
        if !verdicts.contains_key(&label) {
            let is_over = ended == Some(&label) || matches!(tolerate(binding::open_plan(&project, &label))?, Ok(None));
            verdicts.insert(label.clone(), is_over);
        }
        if verdicts[&label] {
            workspace.remove(file)?;
        }
    }
    Ok(())
}
