//! Every guess at what a command will read. A command runs from the top in each round, so fewer rounds make it quicker.
//!
//! Each guess is made while the command waits for something anyway. What it finds, or fails with, is dropped, so a
//! wrong guess costs a read and changes no result.

use super::hooks::{Event, binding};
use crate::base::path;
use crate::engine::{Work, comments, lifecycle, record, undo};
use crate::formats::{Depth, Location, locate};
use crate::knowledge::rules;
use crate::world::boundary::Query;
use crate::world::project::{LOCAL_DIR, Project};
use crate::world::tree;
use crate::world::workspace::{Workspace, plan_file, source_file, stat};

/// While the project is being found: `plans/.current_plan`, if the working folder is the root.
pub fn for_pointer<'w>(workspace: &'w Workspace<'w>) -> Project<'w> {
    let project = Project::presumed(workspace, &workspace.request.cwd);
    workspace.want(Query::Settled { dir: project.plans.clone() });
    workspace.want(plan_file(&project.shared(crate::formats::shared::POINTER)));
    project
}

/// The same, for a plan of any format.
pub fn for_meant_plan(workspace: &Workspace) {
    let project = for_pointer(workspace);
    workspace.want(Query::Env { name: "PLAN_ID" });
    locate::want_pointers(&project);
    // Pointers are followed only once the rules on links are in force.
    if workspace.bounds().is_some_and(|bounds| bounds.root == project.root)
        && let Ok(Some(location)) = binding::meant(&project)
    {
        record::prefetch(&location);
    }
}

/// The small things that most acts look at last, when each would cost a round of all their work.
pub fn for_acting(location: &Location) {
    let (project, workspace) = (&location.project, location.workspace);
    location.format.prefetch(location, Depth::Notes);
    workspace.want(source_file(&location.local(record::EVENTS)));
    [location.local(comments::FILE), path::join(&project.root, tree::SETTINGS)]
        .iter()
        .for_each(|file| workspace.want(plan_file(file)));
    let own = ["trees", "checks", "diffs"].map(|name| location.local(name));
    let shared = [&location.key(), ".gitignore", undo::FILE].map(|name| project.local(name));
    own.iter().chain(&shared).chain([&project.shared(LOCAL_DIR)]).for_each(|place| workspace.want(stat(place)));
    tree::want_branch(project);
}

/// A round late in the close repeats the validation and the sweep, so all that they need is asked for at once.
pub fn for_close(work: &Work) {
    let (project, location) = (&work.project, &work.location);
    lifecycle::prefetch_for_close(location);
    tree::start(project);
    drop((work.listed().map(|listed| tree::start_ignored(project, &listed)), work.may_quote_output()));
    if work.can().stores_state {
        rules::start(project);
        rules::want_own(location);
        drop(rules::gather(project, location));
    }
    let conversations = binding::folder(&project.root);
    for entry in project.workspace.entries(&conversations).ok().flatten().unwrap_or_default() {
        project.workspace.want(source_file(&path::join(&conversations, &entry.name)));
    }
}

/// While a hook looks for its conversation's binding.
pub fn for_hook_place(workspace: &Workspace, cwd: &str, files: &[String], may_be_news: bool) {
    if may_be_news {
        drop(locate::may_find_any(workspace, cwd));
    }
    let places = files.iter().flat_map(|file| path::ancestors(file).take(3));
    places.chain([cwd]).for_each(|place| workspace.want(stat(place)));
}

/// While a hook finds the project that the binding lies in.
pub fn for_bound_hook(project: &Project, event: Event, id: &str) {
    let (workspace, notes) = (project.workspace, binding::notes_file(&project.root, id));
    workspace.want(Query::Settled { dir: project.plans.clone() });
    workspace.want(plan_file(&notes));
    tree::want_branch(project);
    let Ok(Some(label)) = binding::label_of(project, id) else { return };
    let Some(location) = locate::presumed(project, &label) else { return };
    let is_brief = matches!(event, Event::Start | Event::SubagentStart);
    location
        .format
        .prefetch(&location, if is_brief || event == Event::AfterTool { Depth::Notes } else { Depth::Steps });
    record::prefetch(&location);
    [&location.dir, &location.file].into_iter().for_each(|place| workspace.want(stat(place)));
    match event {
        Event::AfterTool => path::ancestors(&notes)
            .take(3)
            .chain([&*project.local(".gitignore")])
            .for_each(|part| workspace.want(stat(part))),
        Event::Stop => workspace.want(plan_file(&path::join(&project.root, tree::SETTINGS))),
        _ if is_brief => {
            for_acting(&location);
            locate::want_pointers(project);
        }
        _ => {}
    }
}
