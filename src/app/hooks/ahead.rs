//! Asks early for what a hook will need. Each round starts from the top, and many rounds get V8 optimising.
//!
//! These run only while the command is waiting anyway, so what they find, or fail with, is dropped.

use super::notes::{self, Notes};
use super::payload::Payload;
use super::{Event, binding};
use crate::base::path;
use crate::engine::{Work, record};
use crate::formats::iterative::{ATTEMPTS_LOG, FINDINGS, PLAN, PROGRESS};
use crate::formats::{locate, shared};
use crate::world::project::Project;
use crate::world::tree;
use crate::world::workspace::{Workspace, stat};

pub fn for_place(workspace: &Workspace, payload: &Payload, may_be_news: bool) {
    if may_be_news {
        drop(locate::may_find_any(workspace, &payload.cwd));
    }
    let places = payload.files.iter().flat_map(|file| path::ancestors(file).take(3));
    places.chain([payload.cwd.as_str()]).for_each(|place| workspace.want(stat(place)));
}

pub fn for_bound(project: &Project, event: Event, payload: &Payload) {
    drop(Notes::load(project, &payload.ids[0]));
    drop(tree::branch_on_disk(project));
    drop(tree::operation_under_way(project));
    let Ok(Some(plan)) = binding::presumed_plan(project, &payload.ids[0]) else { return };
    [&plan.dir, &plan.file].into_iter().for_each(|place| project.workspace.want(stat(place)));
    let work = Work::glimpse(project.clone(), plan);
    drop(record::says_paused(&work));
    if work.is_iterative() {
        drop(work.state());
        work.plan.want(&[PLAN, PROGRESS]);
    } else {
        drop(work.light());
    }
    match event {
        Event::AfterTool => notes::want_for_saving(&work, &payload.ids[0]),
        Event::BeforeTool => drop(work.logged("")),
        Event::Stop => drop(crate::engine::settings::gate(project)),
        Event::Start | Event::SubagentStart => {
            drop(work.logged(""));
            work.plan.want(&[FINDINGS, ATTEMPTS_LOG]);
            project.workspace.want(stat(&project.shared(shared::LOCAL_DIR)));
            drop(Work::read(work.project, work.plan));
        }
        Event::Prompt | Event::BeforeCompaction => {}
    }
}
