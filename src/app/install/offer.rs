//! The `skills` installer adds no hooks, so the first use in a project says how to.

use super::{Place, survey};
use crate::app::hooks::hosts::HOSTS;
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;

/// A line for the user, once for each host.
pub fn hooks(project: &Project) -> Result<Option<String>> {
    let workspace = project.workspace;
    HOSTS.iter().for_each(|host| workspace.want(crate::world::boundary::Query::Env { name: host.marker }));
    for host in HOSTS {
        let marker = crate::app::hooks::binding::file(&project.root, host.name) + ".offered";
        if workspace.env(host.marker)?.is_none() || workspace.kind(&marker)?.is_some() {
            continue;
        }
        let place = Place::in_project(project, host);
        let found = Place::of_user(workspace, host).and_then(|user| survey::installations(&place, &user));
        if tolerate(found)?.is_ok_and(|installations| installations.is_empty()) {
            crate::app::hooks::binding::write_hidden(workspace, &marker, String::new(), true)?;
            let gain = "bring the plan back after /clear or compaction, and stop edits that it forbids";
            return Ok(Some(format!("[PC-HOOKS] Hooks would {gain}. To add them, run {}.", place.command("install"))));
        }
    }
    Ok(None)
}
