//! The side of three-file plans and step plans that the engine sees.

use serde_json::{Value, json};

use super::{LightPlan, corrections, find};
use crate::base::markdown::{Document, Section};
use crate::base::path;
use crate::base::text::{one_line, some_of};
use crate::formats::phases::entries::{listed, listed_under};
use crate::formats::phases::language::Part;
use crate::formats::phases::{self, Unit, ledger};
use crate::formats::shared::lists;
use crate::formats::{
    ApprovedVersion, Depth, Detachment, Format, Info, Location, NewPlan, Page, PageReader, Role, locate, steps,
};
use crate::model::{Applied, Approval, Diagnostic, Edit, Event, Fact, LoggedDecision, Notes, Plan, State, Status};
use crate::world::error::Result;
use crate::world::project::Project;

/// Each one rewrites the plan, and no run has more steps under way.
const MOST_RESTARTED: usize = 20;

pub struct Light {
    pub info: Info,
    pub unit: Unit,
}

fn open<'w>(location: &Location<'w>) -> Result<LightPlan<'w>> {
    LightPlan::open(&location.project, &location.file)
}

impl Format for Light {
    fn info(&self) -> &Info {
        &self.info
    }

    fn list(&self, project: &Project, with_closed: bool) -> Result<Vec<String>> {
        let mut files = find::all(project, with_closed)?;
        files.retain(|file| (path::name(file) == phases::PLAN) == (self.unit == Unit::Phase));
        Ok(files)
    }

    fn claims(&self, project: &Project, file: &str) -> Result<bool> {
        if self.unit == Unit::Step { super::is_step_plan(project, file) } else { Ok(path::name(file) == phases::PLAN) }
    }

    fn read(&self, location: &Location) -> Result<Plan> {
        let plan = open(location)?;
        let mode = plan.mode()?;
        // Such a heading that is a step, or lies in one, lists that step's tasks.
        let is_plans = |section: &Section| {
            let line = section.heading.line;
            plan.steps.iter().all(|step| step.line != line.number() && !step.detail.contains(&line.index))
        };
        let criteria = lists::criteria_sections(&plan.document, is_plans).iter().flat_map(lists::criteria).collect();
        Ok(Plan {
            goal: phases::goal(&plan.document).map(String::from),
            criteria,
            state: plan.is_closed().then_some(State::Close),
            approval: Some(plan.terms()?),
            is_unattended: mode.unattended,
            is_gated: mode.gated,
            steps: plan.steps,
            document: plan.document,
            ..Plan::default()
        })
    }

    fn apply(&self, location: &Location, edit: Edit) -> Result<Option<Applied>> {
        let (plan, workspace) = (open(location)?, location.workspace);
        let in_file = |file: String| Applied { file: Some(file), ..Applied::default() };
        match edit {
            Edit::SetStatus { ids, status, note } => {
                ids.iter().try_for_each(|id| plan.reopened()?.set_status(id, status, note))?
            }
            Edit::RestoreStatus { id, status } => {
                drop(plan.revised(plan.with_status(plan.position_of(id)?, status, "")?)?)
            }
            Edit::Log(event) => plan.log_event(event)?,
            Edit::AddStep { title, after, needs } => return plan.add_step(title, after, needs).map(Some),
            Edit::RenameStep { id, title } => return plan.rename_step(id, title).map(Some),
            Edit::RemoveStep { id } => return plan.remove_step(id).map(Some),
            Edit::AddFindings([finding]) => return Ok(Some(in_file(plan.add_finding(&finding.in_one_piece())?))),
            Edit::CorrectFinding { which, finding } => {
                return Ok(Some(in_file(plan.add_finding(&corrections::written(
                    &plan.findings()?,
                    which,
                    finding,
                )?)?)));
            }
            Edit::AddDecision(decision) => {
                drop(plan.with_decision(&one_line(decision.choice), &one_line(&decision.reason()))?)
            }
            Edit::AddFacts(facts) => {
                return Ok(Some(in_file(
                    plan.saved(steps::with_checkpoint(&plan.document, facts, workspace.now()))?.file,
                )));
            }
            // No text has the digest of an empty one.
            Edit::RequireApproval => plan.attest(&Document::default())?,
            Edit::ClearApproval => workspace.remove(&plan.attestation_file())?,
            Edit::Resume => return plan.resume().map(Some),
            Edit::Select => {
                plan.session_marker()?.map_or(Ok(()), |marker| plan.write(&marker, Vec::new()))?;
                plan.select()?;
            }
            Edit::Close { reason } => return Ok(Some(in_file(plan.archive(reason)?))),
            _ => return Ok(None),
        }
        Ok(Some(Applied::default()))
    }

    fn owns(&self, path: &str, folder: &str) -> bool {
        super::owns(path, folder)
    }

    fn refine<'w>(&self, location: Location<'w>) -> Location<'w> {
        let has_folder = path::name(&location.file) == phases::PLAN;
        Location { name: super::name_of(&location.project, &location.file), has_folder, ..location }
    }

    fn active(&self, project: &Project) -> Result<Option<String>> {
        find::nearest(project)
    }

    fn create(&self, project: &Project, new: &NewPlan) -> Result<Applied> {
        super::create::create(project, self.unit, new)
    }

    fn files(&self, location: &Location, role: Role) -> Result<Vec<String>> {
        let plan = open(location)?;
        let mut beside = match role {
            Role::Approval => return Ok(vec![plan.attestation_file()]),
            Role::Bookkeeping => {
                return Ok(plan
                    .relatives()?
                    .iter()
                    .flat_map(|plan| [plan.file.clone(), plan.attestation_file()])
                    .collect());
            }
            Role::Summary => return Ok(Vec::new()),
            _ if !plan.has_companions() => Vec::new(),
            Role::Shown => vec![phases::FINDINGS.into(), phases::PROGRESS.into()],
            Role::Written => {
                [phases::FINDINGS.into(), phases::PROGRESS.into()].into_iter().chain(plan.ledgers()?).collect()
            }
            Role::Quoting => vec![phases::PROGRESS.into(), ledger::MAIN.into()],
        };
        beside.insert(0, path::name(&plan.file).into());
        Ok(beside.iter().map(|name| plan.beside(name)).collect())
    }

    fn prefetch(&self, location: &Location, depth: Depth) {
        super::want(location);
        if depth >= Depth::Notes && location.has_folder {
            location.want(&[phases::FINDINGS, phases::PROGRESS, ledger::MAIN]);
            location.workspace.want(crate::world::workspace::listing(&location.dir));
        }
    }

    fn notes(&self, location: &Location) -> Result<Notes> {
        let plan = open(location)?;
        let decision = |choice| LoggedDecision { choice, ..LoggedDecision::default() };
        Ok(Notes {
            findings: plan.findings()?,
            findings_file: plan.has_companions().then(|| plan.companion(phases::FINDINGS)).transpose()?,
            decisions: listed_under(&plan.document, Part::Decisions).into_iter().map(decision).collect(),
            errors: listed_under(&plan.document, Part::Errors),
            blockers: plan.document.section(steps::BLOCKERS).as_ref().map(listed).unwrap_or_default(),
            ..Notes::default()
        })
    }

    fn approved_version(&self, location: &Location) -> Result<Option<ApprovedVersion>> {
        let plan = open(location)?;
        Ok(plan.attested_text()?.map(|old| ApprovedVersion {
            then: old.text().into(),
            now: plan.document.text().into(),
            files: Vec::new(),
        }))
    }

    fn history(&self, location: &Location) -> Result<Vec<Event>> {
        open(location)?.history()
    }

    fn problems(&self, location: &Location, all: bool) -> Result<Vec<Diagnostic>> {
        if all { open(location)?.problems() } else { open(location)?.alerts() }
    }

    fn sub_plan(&self, location: &Location, step: &str) -> Result<Option<String>> {
        let plan = open(location)?;
        Ok(plan.sub_plan(plan.position_of(step)?)?.map(|sub_plan| sub_plan.file))
    }

    fn detachment(&self, location: &Location) -> Result<Option<Detachment>> {
        open(location)?.detachment()
    }

    fn details(&self, location: &Location) -> Result<Vec<(&'static str, Value)>> {
        let plan = open(location)?;
        let tally = plan.tally()?;
        Ok(vec![
            ("mode", plan.mode()?.name().into()),
            ("attestation", plan.approval()?.name().into()),
            ("detached", plan.detachment()?.map(|why| ["disabled", "not-attached"][why as usize]).into()),
            ("ledger", json!({ "entries": tally.entries, "torn": tally.torn })),
        ])
    }

    fn page(&self, location: &Location, reader: &PageReader) -> Result<Page> {
        open(location)?.page(reader)
    }
}

impl LightPlan<'_> {
    fn set_status(&self, id: &str, status: Status, note: &str) -> Result<()> {
        let position = self.position_of(id)?;
        // Afterwards it may be finished, and no longer the obvious plan.
        if locate::is_active(&self.location)? && self.project.workspace.env("PLAN_ID")?.is_none() {
            self.select()?;
        }
        let plan = self.moved(position, status, note)?;
        let (kind, word) = ledger::of_status(status);
        plan.log(kind, id, format!("{word}: {note}").trim_end_matches([':', ' ']))?;
        if plan.steps[position].is_finished() {
            plan.with_next_started()?;
        }
        Ok(())
    }

    fn log_event(&self, event: &Event) -> Result<()> {
        match &event.fact {
            Fact::Approved { digest, words } => {
                let was_void = self.approval()? == Approval::Void;
                self.attest(&self.document)?;
                if was_void {
                    self.reopened()?.with_next_started()?;
                }
                let said = words.as_ref().map(|words| format!(": {words}")).unwrap_or_default();
                self.log("attest", "", &format!("Approved {}{said}", &digest[..12]))
            }
            Fact::Failed { text, tries, .. } => self
                .with_error(event.step.as_deref().unwrap_or_default(), *tries, &one_line(&event.with_quote(text)))
                .map(drop),
            Fact::Note { text } if self.has_companions() => self.log("note", "", text),
            Fact::Note { text } => self.add_finding(&one_line(text)).map(drop),
            _ => Ok(()),
        }
    }

    /// Shows what was lost since the last command, and accepts it. A step plan's interrupted steps are pending again.
    fn resume(mut self) -> Result<Applied> {
        let lost = self.lost_work()?;
        let mut remarks = Vec::from_iter((!lost.is_empty()).then(|| {
            format!(
                "Finished work is open again or gone: {}. Another session may have written over the plan.",
                some_of(lost)
            )
        }));
        if self.unit == Unit::Step && !self.approval()?.is_lacking() && !self.is_closed() {
            let is_running = |position: &usize| {
                self.steps[*position].status == Status::InProgress && self.phases[*position].is_stated()
            };
            for position in (0..self.steps.len()).filter(is_running).take(MOST_RESTARTED).collect::<Vec<_>>() {
                remarks.push(format!("Step {} was interrupted, and is pending again.", self.steps[position].id));
                self = self.moved(position, Status::Pending, "")?;
            }
        }
        self.remember_finished()?;
        Ok(Applied { remarks, ..Applied::default() })
    }

    /// Its sub-plans, and the plans above it.
    fn relatives(&self) -> Result<Vec<Self>> {
        let mut found = Vec::new();
        for position in 0..self.steps.len() {
            found.extend(self.sub_plan(position)?.filter(|sub_plan| sub_plan.file != self.file));
        }
        let mut above = self.parent()?;
        while let Some((parent, _)) =
            above.filter(|(parent, _)| found.iter().chain([self]).all(|known| known.file != parent.file))
        {
            above = parent.parent()?;
            found.push(parent);
        }
        Ok(found)
    }
}
