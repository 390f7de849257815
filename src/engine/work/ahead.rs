//! Asks early for the small things that most commands look at last, when each would cost a round of all their work.

use crate::base::path;
use crate::engine::undo;
use crate::formats::Plan;
use crate::formats::iterative::ATTEMPTS_LOG;
use crate::world::project::Project;
use crate::world::tree;
use crate::world::workspace::{plan_file, stat};

pub fn want_usual(project: &Project, plan: &Plan) {
    let (workspace, own) = (project.workspace, project.local(&plan.key()));
    let folders = ["trees", "checks", "diffs"].map(|name| path::join(&own, name));
    let files = [".gitignore", undo::FILE].map(|name| project.local(name));
    let places = folders.iter().chain(&files).map(String::as_str).chain(path::ancestors(&own).take(2));
    places.for_each(|place| workspace.want(stat(place)));
    workspace.want(plan_file(&path::join(&project.root, tree::SETTINGS)));
    plan.want(&[ATTEMPTS_LOG]);
    drop(tree::branch_on_disk(project));
    drop(tree::operation_under_way(project));
}
