//! Which plan is meant, whatever its format. Every command goes through here.

use super::light::find;
use super::shared::{PlanId, PlansFolder};
use super::{ANY_MARKDOWN, FORMATS, Location, iterative, phases, review, shared, steps};
use crate::base::path;
use crate::base::text::some_of;
use crate::world::boundary::{Answer, EntryKind};
use crate::world::error::{Result, Stop, refused, tolerate};
use crate::world::links::is_markdown;
use crate::world::project::{LOCAL_DIR, Layout, Project};
use crate::world::workspace::{Workspace, plan_file, stat};

pub static LAYOUT: Layout =
    Layout { keeps: is_plan_file, keeps_in_plans, is_home, holds_plans, has_other_plans: find::is_home };

/// See `docs/light-plans.md` for the order.
pub fn active<'w>(project: &Project<'w>) -> Result<Option<Location<'w>>> {
    if let Some(file) = find::pinned(project)? {
        return of_file(project, &file).map(Some);
    }
    for format in FORMATS {
        if let Some(file) = format.active(project)? {
            return of_file(project, &file).map(Some);
        }
    }
    Ok(None)
}

/// The one of these plans that is not closed. If there are several, the user has to choose.
pub fn only_open(project: &Project, files: Vec<String>) -> Result<Option<String>> {
    let mut open = Vec::new();
    for file in files {
        let plan = of_file(project, &file)?;
        if !plan.is_marked_closed(&plan.format.read(&plan)?)? {
            open.push(plan);
        }
    }
    if open.len() > 1 {
        return Err(several(project, &some_of(open.iter().map(|plan| &plan.name))));
    }
    Ok(open.pop().map(|plan| plan.file))
}

pub(super) fn several(project: &Project, names: &str) -> Stop {
    let hint = format!("Choose with `{}`, or add --plan <id>.", project.command("use <id>"));
    refused(format!("several plans could be meant: {names}"), hint)
}

/// Asks together for the pointers that [`active`] may follow.
pub fn want_pointers(project: &Project) {
    find::want_pointers(project);
    project.workspace.want(plan_file(&project.shared(shared::POINTER)));
    project.workspace.want(plan_file(&project.local(review::POINTER)));
}

/// False where [`active`] would find nothing from this folder. It takes one round.
pub fn may_find_any(workspace: &Workspace, start: &str) -> Result<bool> {
    let signs = FORMATS.iter().flat_map(|format| format.info().signs);
    let places: Vec<String> =
        path::ancestors(start).flat_map(|dir| signs.clone().map(|sign| path::join(dir, sign))).collect();
    places.iter().for_each(|place| workspace.want(stat(place)));
    let [id, root] = ["PLAN_ID", "PWF_PLAN_ROOT"].map(|name| workspace.env(name));
    let mut found = id?.or(root?).is_some();
    for place in &places {
        found |= !matches!(*workspace.ask(stat(place))?, Answer::Absent);
    }
    Ok(found)
}

pub fn is_active(location: &Location) -> Result<bool> {
    Ok(tolerate(active(&location.project))?.ok().flatten().is_some_and(|active| active.file == location.file))
}

/// Every plan that has no id, oldest first in each format. The others are in [`PlansFolder::plan_ids`].
pub fn without_ids<'w>(project: &Project<'w>, with_closed: bool) -> Result<Vec<Location<'w>>> {
    // Each is tried before any stops, so that their folders are listed together.
    let lists: Vec<_> = FORMATS
        .iter()
        .filter(|format| !format.info().capabilities.numbers_decisions)
        .map(|format| (format, format.list(project, with_closed)))
        .collect();
    let mut all = Vec::new();
    for (format, files) in lists {
        all.extend(files?.iter().map(|file| Location::new(project, *format, file)));
    }
    Ok(all)
}

/// The plan with this id or name, or at this path.
pub fn named<'w>(project: &Project<'w>, name: &str) -> Result<Location<'w>> {
    let error = match tolerate(project.plan_named(name))? {
        Ok(plan) => return Ok(plan),
        Err(error) => Stop::Fail(error),
    };
    let (all, slug) = (without_ids(project, true)?, phases::naming::slug(name));
    let is_exact = |plan: &&Location| plan.name == name || path::name(&plan.file) == name && steps::is_file_name(name);
    let by_slug: Vec<&Location> = all.iter().filter(|plan| has_slug(plan, &slug)).collect();
    // An archived plan is named by its path, which ends in the name that it had.
    let had_name = |plan: &&Location| path::split_name(plan.place()).0 == name;
    match (all.iter().find(is_exact).or(all.iter().rfind(had_name)), &by_slug[..]) {
        (Some(plan), _) | (None, &[plan]) => of_file(project, &plan.file),
        _ => at_path(project, &project.workspace.resolve(name))?.ok_or(error),
    }
}

fn has_slug(plan: &Location, slug: &str) -> bool {
    plan.name.get("0000-00-00-".len()..) == Some(slug)
}

/// Whether [`named`] could give this plan for `name`, going by the words alone.
pub fn may_be_called(plan: &Location, name: &str) -> bool {
    plan.name.ends_with(path::name(name.trim_end_matches('/'))) || has_slug(plan, &phases::naming::slug(name))
}

/// The plan that this path in the project is, or belongs to.
pub fn at_path<'w>(project: &Project<'w>, target: &str) -> Result<Option<Location<'w>>> {
    let workspace = project.workspace;
    let folder = match workspace.kind(target)? {
        Some(EntryKind::Dir) => target,
        _ => path::parent(target).unwrap_or(target),
    };
    if workspace.kind(&path::join(folder, iterative::STATE))?.is_some() {
        return Ok(Some(iterative::in_folder(project, folder)));
    }
    let log = path::join(folder, review::LOG);
    let file = if path::name(folder).starts_with(review::PREFIX) && workspace.kind(&log)?.is_some() {
        log
    } else if folder == target || [phases::FINDINGS, phases::PROGRESS].contains(&path::name(target)) {
        path::join(folder, phases::PLAN)
    } else {
        target.into()
    };
    let is_plan = is_markdown(&file)
        && path::below(&project.root, &file).is_some()
        && workspace.kind(&file)? == Some(EntryKind::File);
    is_plan.then(|| of_file(project, &file)).transpose()
}

/// The plan whose main file this is.
pub fn of_file<'w>(project: &Project<'w>, file: &str) -> Result<Location<'w>> {
    for format in FORMATS {
        if format.claims(project, file)? {
            return Ok(Location::new(project, *format, file));
        }
    }
    Ok(Location::new(project, ANY_MARKDOWN, file))
}

/// The plan that a [`Location::label`] names, if it is still there.
pub fn labelled<'w>(project: &Project<'w>, label: &str) -> Result<Option<Location<'w>>> {
    let Some(plan) = presumed(project, label) else { return Ok(None) };
    if plan.has_id {
        return Ok(project.workspace.is_dir(&plan.dir)?.then_some(plan));
    }
    (project.workspace.kind(&plan.file)? == Some(EntryKind::File)).then(|| of_file(project, &plan.file)).transpose()
}

/// The same by the label alone, which may not tell the format.
pub fn presumed<'w>(project: &Project<'w>, label: &str) -> Option<Location<'w>> {
    if PlanId::is_valid(label) {
        return Some(project.plan(label));
    }
    project.inside(label).filter(|file| is_markdown(file)).map(|file| Location::new(project, ANY_MARKDOWN, &file))
}

/// Whether a plan of some format keeps the file at this path from the project's root, outside `plans/`.
pub fn is_plan_file(path: &str) -> bool {
    FORMATS.iter().any(|format| format.owns(path, "."))
}

/// The folders in which a plan can appear.
pub fn homes(project: &Project) -> Vec<String> {
    let signs = FORMATS.iter().flat_map(|format| format.info().signs).filter(|sign| !is_markdown(sign));
    let folders = signs
        .flat_map(|sign| [*sign].into_iter().chain(path::folders(sign)))
        .map(|sign| path::join(&project.root, sign));
    folders.chain([project.root.clone()]).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn keeps_in_plans(name: &str) -> bool {
    let is_shared = |(shared, _): &(&str, &str)| name.replace("-archive.", ".") == *shared;
    name.starts_with('.') || PlanId::is_valid(name) || steps::is_file_name(name) || shared::SEEDS.iter().any(is_shared)
}

fn is_home(folder: &str) -> bool {
    folder == review::HOME || path::name(folder) == phases::HOME
}

/// A folder called `plans` that has none of our files, and no plan, is the user's own source.
fn holds_plans(workspace: &Workspace, plans: &str) -> Result<bool> {
    const SIGNS: [&str; 5] = [shared::POINTER, shared::INDEX, shared::ANCHORS, LOCAL_DIR, ".journal"];
    if !matches!(*workspace.ask(stat(plans))?, Answer::Stat { kind: EntryKind::Dir, .. }) {
        return Ok(false);
    }
    SIGNS.iter().for_each(|sign| workspace.want(stat(&path::join(plans, sign))));
    for sign in SIGNS {
        if workspace.kind(&path::join(plans, sign))?.is_some() {
            return Ok(true);
        }
    }
    let entries = workspace.entries(plans)?.unwrap_or_default();
    Ok(entries.iter().any(|entry| PlanId::is_valid(&entry.name) || steps::is_file_name(&entry.name)))
}

/// Makes this the active plan, and removes the pointers that would win over it.
pub(super) fn select_file(project: &Project, file: &str) -> Result<()> {
    project.workspace.remove(&project.shared(shared::POINTER))?;
    project.workspace.remove(&find::pointer_in(&project.root))?;
    point(project, SELECTED, file)
}

/// Points to a plan that `.active_plan` cannot name: a root plan or a single file.
pub const SELECTED: &str = "selected";

/// The file that a pointer in `plans/.local/` names, if it is still there.
pub(super) fn pointed(project: &Project, pointer: &str) -> Result<Option<String>> {
    let pointer = project.local(pointer);
    let Some(name) = project.workspace.text(&pointer)? else { return Ok(None) };
    let Some(file) = project.plan_file_named(&name, &pointer)? else { return Ok(None) };
    Ok(find::exists(project, &file)?.then_some(file))
}

pub(super) fn point(project: &Project, pointer: &str, file: &str) -> Result<()> {
    project.hide_local_files()?;
    project.workspace.write(&project.local(pointer), project.relative(file))
}

pub(super) fn unpoint(project: &Project, pointer: &str, file: &str) -> Result<()> {
    let names_it = project.workspace.text(&project.local(pointer))? == Some(project.relative(file));
    if names_it { project.workspace.remove(&project.local(pointer)) } else { Ok(()) }
}
