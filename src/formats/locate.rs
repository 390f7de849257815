//! Which plan is meant, whatever its format. Every command goes through here.

use crate::base::path;
use crate::formats::light::find;
use crate::formats::review::{LOG, session};
use crate::formats::shared::{PlanId, PlansFolder};
use crate::formats::{Plan, light, phases, shared, steps};
use crate::model::Format;
use crate::world::boundary::{Answer, EntryKind};
use crate::world::error::{Result, tolerate};
use crate::world::project::{PLANS, Project};
use crate::world::workspace::{Workspace, stat};

/// See `docs/light-plans.md` for the order.
pub fn active<'w>(project: &Project<'w>) -> Result<Option<Plan<'w>>> {
    if let Some(file) = find::pinned(project)? {
        return of_file(project, &file).map(Some);
    }
    if let Some(plan) = project.active()? {
        return Ok(Some(plan));
    }
    let file = match find::nearest(project).inspect_err(|_| drop(find::pointed(project, session::POINTER)))? {
        None => session::current(project)?,
        file => file,
    };
    file.map(|file| of_file(project, &file)).transpose()
}

/// False where [`active`] would find nothing from this folder. It takes one round, and little code.
pub fn may_find_any(workspace: &Workspace, start: &str) -> Result<bool> {
    let mut found = false;
    let mut known = Ok(());
    for name in ["PLAN_ID", "PWF_PLAN_ROOT"] {
        known = workspace.env(name).map(|value| found |= value.is_some()).and(known);
    }
    for folder in path::ancestors(start) {
        for name in [PLANS, phases::HOME, phases::PLAN, steps::ROOT_FILE, crate::formats::review::HOME] {
            let answer = workspace.ask(stat(&path::join(folder, name)));
            known = answer.map(|answer| found |= !matches!(*answer, Answer::Absent)).and(known);
        }
    }
    known.map(|()| found)
}

pub fn is_active(project: &Project, plan: &Plan) -> Result<bool> {
    Ok(match plan.format {
        Format::Iterative => {
            project.pointer()?.as_ref() == Some(&plan.name) && project.workspace.env("PLAN_ID")?.is_none()
        }
        _ => tolerate(active(project))?.ok().flatten().is_some_and(|active| active.file == plan.file),
    })
}

/// The plan with this id, or at this path.
pub fn named<'w>(project: &Project<'w>, name: &str) -> Result<Plan<'w>> {
    let error = match tolerate(project.plan_named(name))? {
        Ok(plan) => return Ok(plan),
        Err(error) => crate::world::error::Stop::Fail(error),
    };
    let review = session::logs(project)?.into_iter().find(|log| path::parent(log).map(path::name) == Some(name));
    match review.or(find::named(project, name)?) {
        Some(file) => of_file(project, &file),
        None => at_path(project, &project.workspace.resolve(name))?.ok_or(error),
    }
}

/// The light plan or review that this path in the project is, or belongs to.
pub fn at_path<'w>(project: &Project<'w>, target: &str) -> Result<Option<Plan<'w>>> {
    let folder =
        path::ancestors(target).take(2).find(|folder| path::name(folder).starts_with(crate::formats::review::PREFIX));
    let file = match folder.map(|folder| path::join(folder, LOG)) {
        Some(log) if project.workspace.kind(&log)?.is_some() => Some(log),
        _ => find::at_path(project, target)?,
    };
    file.filter(|file| path::below(&project.root, file).is_some()).map(|file| of_file(project, &file)).transpose()
}

pub fn of_file<'w>(project: &Project<'w>, file: &str) -> Result<Plan<'w>> {
    let plan = presumed(project, file);
    Ok(if plan.format == Format::Review { plan } else { Plan { format: light::format_of(project, file)?, ..plan } })
}

/// The plan in this file, going by its path alone: a light plan is taken to have phases.
pub fn presumed<'w>(project: &Project<'w>, file: &str) -> Plan<'w> {
    let plan = Plan { file: file.into(), ..Plan::at(project.workspace, path::parent(file).unwrap_or_default().into()) };
    match path::name(file) {
        LOG => Plan { format: Format::Review, ..plan },
        _ => Plan { format: Format::Phases, name: light::name_of(project, file), ..plan },
    }
}

/// A folder called `plans` that has none of these, and no plan, is the user's own source.
const SIGNS: [&str; 5] = [shared::POINTER, shared::INDEX, shared::ANCHORS, shared::LOCAL_DIR, ".journal"];

fn holds_plans(workspace: &Workspace, plans: &str) -> Result<bool> {
    if !matches!(*workspace.ask(stat(plans))?, Answer::Stat { kind: EntryKind::Dir, .. }) {
        return Ok(false);
    }
    SIGNS.iter().for_each(|sign| workspace.want(stat(&path::join(plans, sign))));
    for sign in SIGNS {
        if workspace.kind(&path::join(plans, sign))?.is_some() {
            return Ok(true);
        }
    }
    Ok(workspace
        .entries(plans)?
        .unwrap_or_default()
        .iter()
        .any(|entry| PlanId::is_valid(&entry.name) || crate::formats::steps::is_file_name(&entry.name)))
}

pub static LAYOUT: crate::world::project::Layout = crate::world::project::Layout {
    keeps: light::owns,
    is_home: |name| name == crate::formats::review::HOME || path::name(name) == phases::HOME,
    holds_plans,
    has_other_plans: find::is_home,
};
