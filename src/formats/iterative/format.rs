//! The side of an iterative plan that the engine sees.

use serde_json::Value;

use super::compress::changelog::ARCHIVE;
use super::{
    ATTEMPTS_LOG, CHANGELOG, CHECKPOINTS_DIR, DECISIONS, FINDINGS, FINDINGS_DIR, LESSONS_SNAPSHOT, PLAN, PROGRESS,
    PlanId, STATE, SUMMARY, VERIFICATION, approval, create, entries, leftovers, list, log, page, read, results, revise,
    state, story, summary,
};
use crate::base::markdown::inline_code;
use crate::base::path;
use crate::formats::shared::{self, PlansFolder};
use crate::formats::{
    ApprovedVersion, Depth, Format, Info, Leftovers, Location, NewPlan, Page, PageReader, Role, Row, Shelf, TreeFacts,
};
use crate::model::{Applied, Capabilities, Critique, Edit, Event, Notes, Plan};
use crate::world::boundary::EntryKind;
use crate::world::error::Result;
use crate::world::project::{PLANS, Project};

pub struct Iterative;

static INFO: Info = Info {
    name: "iterative",
    title: "Iterative plan",
    capabilities: Capabilities {
        stores_state: true,
        stores_closing: true,
        lists_files: true,
        commits_steps: true,
        leash_stops_plan: true,
        numbers_decisions: true,
        ..Capabilities::PLAIN
    },
    signs: &[PLANS],
    shelves: &[Shelf {
        folder: PLANS,
        is_plan: |entry| entry.kind == EntryKind::Dir && PlanId::is_valid(&entry.name),
        files: &[FINDINGS, super::FINDINGS_DIR, DECISIONS, super::SUMMARY, ATTEMPTS_LOG, super::STATE, CHANGELOG],
    }],
    options: Some(&["scope"]),
    ..Info::PLAIN
};

impl Format for Iterative {
    fn info(&self) -> &Info {
        &INFO
    }

    fn list(&self, project: &Project, _: bool) -> Result<Vec<String>> {
        Ok(project.plan_ids()?.iter().map(|id| project.plan(id.as_str()).file).collect())
    }

    fn claims(&self, _: &Project, file: &str) -> Result<bool> {
        Ok(path::name(file) == PLAN && path::parent(file).is_some_and(|dir| PlanId::is_valid(path::name(dir))))
    }

    fn read(&self, location: &Location) -> Result<Plan> {
        read::plan(location)
    }

    fn apply(&self, location: &Location, edit: Edit) -> Result<Option<Applied>> {
        let mut applied = Applied::default();
        match edit {
            Edit::SetStatus { ids, status, .. } => revise::set_status(location, ids, status)?,
            Edit::RestoreStatus { id, status } => revise::update_steps(location, |steps| {
                steps.iter_mut().filter(|step| step.id == id).for_each(|step| step.status = status)
            })?,
            Edit::Log(event) => applied.remarks.extend(log::write(location, event)?),
            Edit::AddStep { title, after, needs } => {
                applied.id = Some(revise::add_step(location, title, after, needs)?)
            }
            Edit::RenameStep { id, title } => revise::rename_step(location, id, title)?,
            Edit::RemoveStep { id } => revise::remove_step(location, id)?,
            Edit::AddFix { title } => revise::add_fix(location, title)?,
            Edit::AddFindings(findings) => applied = entries::add_findings(location, findings)?,
            Edit::CorrectFinding { which, finding } => applied = entries::correct_finding(location, which, &finding)?,
            Edit::ContradictAtlas(finding) => entries::contradict_atlas(location, &finding)?,
            Edit::AddReview { verdict, finding } => applied = entries::add_review(location, verdict, &finding)?,
            Edit::AddDecision(decision) => applied.id = Some(entries::add_decision(location, &decision)?),
            Edit::AddPivot(pivot) => applied.id = Some(entries::add_pivot(location, pivot)?),
            Edit::SetBranch(branch) => {
                location.edit_state(|file, edit| file.set_setting(edit, state::BRANCH, branch))?
            }
            Edit::SetScope(folders) => {
                let scope = folders.iter().map(|folder| inline_code(folder)).collect::<Vec<_>>().join(", ");
                location.edit_state(|file, edit| file.set_setting(edit, state::SCOPE, &scope))?;
            }
            Edit::SetResults(results) => results::write(location, results)?,
            Edit::Select => {
                location.workspace.write(&location.project.shared(shared::POINTER), location.name.clone())?
            }
            Edit::Summarize(closing) => summary::write(location, closing)?,
            Edit::Close { reason } => summary::close(location, reason)?,
            _ => return Ok(None),
        }
        Ok(Some(applied))
    }

    /// All its files are in `plans/`.
    fn owns(&self, _: &str, _: &str) -> bool {
        false
    }

    fn refine<'w>(&self, location: Location<'w>) -> Location<'w> {
        Location { name: path::name(&location.dir).into(), has_folder: true, has_id: true, ..location }
    }

    fn active(&self, project: &Project) -> Result<Option<String>> {
        Ok(project.active()?.map(|plan| plan.file))
    }

    fn create(&self, project: &Project, new: &NewPlan) -> Result<Applied> {
        Ok(Applied { file: Some(create::create(project, new)?), ..Applied::default() })
    }

    fn files(&self, location: &Location, role: Role) -> Result<Vec<String>> {
        let names: &[&str] = match role {
            Role::Shown => return shown_files(location),
            Role::Written => &[PLAN, FINDINGS, PROGRESS, DECISIONS, STATE],
            Role::Quoting => &[STATE, ATTEMPTS_LOG, VERIFICATION],
            Role::Approval => &[],
            Role::Bookkeeping => &[STATE, PROGRESS, VERIFICATION],
            Role::Summary => &[SUMMARY],
        };
        Ok(names.iter().map(|name| location.path(name)).collect())
    }

    fn prefetch(&self, location: &Location, depth: Depth) {
        location.want(&[STATE, PLAN, PROGRESS]);
        if depth >= Depth::Notes {
            location.want(&[FINDINGS, DECISIONS, ATTEMPTS_LOG, CHANGELOG, ARCHIVE]);
        }
        if depth == Depth::Close {
            location.want(&[LESSONS_SNAPSHOT, SUMMARY, VERIFICATION]);
            drop(location.iteration().map(|iteration| location.want(&[&summary::hygiene_file(iteration)])));
        }
    }

    fn notes(&self, location: &Location) -> Result<Notes> {
        read::notes(location)
    }

    fn gaps(&self, location: &Location) -> Result<Vec<String>> {
        approval::gaps(location)
    }

    fn approved_version(&self, location: &Location) -> Result<Option<ApprovedVersion>> {
        read::approved_version(location)
    }

    fn history(&self, location: &Location) -> Result<Vec<Event>> {
        story::events(location)
    }

    fn checkpoints(&self, location: &Location) -> Result<Vec<Event>> {
        story::checkpoints(location)
    }

    fn critique(&self, location: &Location) -> Result<Critique> {
        read::critique(location)
    }

    fn details(&self, location: &Location) -> Result<Vec<(&'static str, Value)>> {
        Ok(vec![("iteration", location.state_file()?.map(|file| file.counts().iteration()).into())])
    }

    fn page(&self, location: &Location, reader: &PageReader) -> Result<Page> {
        page::of(location, reader)
    }

    fn quick_rows(&self, project: &Project) -> Result<Option<Vec<Row>>> {
        list::rows(project).map(Some)
    }

    fn leftovers(&self, location: &Location, facts: &TreeFacts) -> Result<Leftovers> {
        Ok(vec![
            (
                "stale-uncommitted",
                facts.is_committed.map(|test| leftovers::stale_uncommitted(location, test)).transpose()?,
            ),
            ("stray-plan-files", Some(leftovers::stray_files(location)?)),
            ("budget", facts.files_added.map(|added| leftovers::budget_claims(location, added)).transpose()?),
        ])
    }
}

fn shown_files(location: &Location) -> Result<Vec<String>> {
    [FINDINGS_DIR, CHECKPOINTS_DIR].iter().for_each(|folder| location.want_listing(folder));
    let mut files = Vec::new();
    for folder in ["", FINDINGS_DIR, CHECKPOINTS_DIR] {
        // The snapshot is of the project's lessons, not the plan's.
        let names = location.markdown_in(folder)?.into_iter().filter(|name| name != LESSONS_SNAPSHOT);
        files.extend(names.map(|name| path::join(&location.path(folder), &name)));
    }
    Ok(files)
}
