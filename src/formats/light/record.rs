//! Changes to a light plan. Each gives the plan as it is afterwards.

use super::LightPlan;
use crate::base::markdown::Document;
use crate::base::path;
use crate::formats::phases::entries::NewRow;
use crate::formats::phases::language::{Language, Part};
use crate::formats::phases::ledger::{Event, Tally};
use crate::formats::phases::mode::ATTESTATION;
use crate::formats::phases::seeds::Seed;
use crate::formats::phases::{FINDINGS, PROGRESS, Unit, entries, ledger, lost_work, restyle};
use crate::formats::steps;
use crate::model::{self, Approval, Status};
use crate::world::error::{Result, refused};
use crate::world::workspace::plan_file;

/// What was finished when the engine last saw the plan.
pub(super) const FINISHED: &str = "finished";
/// The files beside a root plan that were there before it.
pub(super) const FOUND: &str = "found";

impl<'w> LightPlan<'w> {
    /// Writes the plan. An attestation that held goes on holding, since the change is the engine's own.
    pub fn saved(&self, document: Document) -> Result<Self> {
        let was_approved = self.approval()? == Approval::Holds;
        let plan = self.revised(document)?;
        if was_approved {
            self.attest(&plan.document)?;
        }
        Ok(plan)
    }

    /// Writes a change to what the plan says, which no attestation covers.
    pub fn revised(&self, document: Document) -> Result<Self> {
        let now = self.project.workspace.now();
        let document = if self.unit == Unit::Step { steps::stamped(&document, now) } else { document };
        self.write(&self.file, document.source().to_vec())?;
        let plan = self.reopened()?;
        // A loss stays on record until `resume` has shown it.
        if self.lost_work()?.is_empty() {
            plan.remember_finished()?;
        }
        Ok(plan)
    }

    pub fn with_status(&self, position: usize, status: Status, note: &str) -> Result<Document> {
        let phase = &self.phases[position];
        if self.unit == Unit::Step && phase.is_heading() {
            return Ok(steps::with_status(&self.document, phase, status, note, self.project.workspace.now()));
        }
        restyle::with_status(&self.document, &self.phases, position, status).ok_or_else(|| {
            let place = format!("{}:{}", self.project.workspace.shown(&self.file), phase.step.line);
            refused(format!("{place} has no place for that status"), "Add a `- **Status:** pending` line under it.")
        })
    }

    /// Sets a status, moves "Current Phase" on, and tells a sub-plan's parent.
    pub fn moved(&self, position: usize, status: Status, note: &str) -> Result<Self> {
        let mut plan = self.saved(self.with_status(position, status, note)?)?;
        let next = model::current(&plan.steps).and_then(|next| plan.steps.iter().position(|step| step.id == next.id));
        let next = if status == Status::InProgress { Some(position) } else { next };
        if let Some(document) =
            next.and_then(|next| restyle::with_pointer(&plan.document, &plan.phases, &plan.phases[next]))
        {
            plan = plan.saved(document)?;
        }
        plan.report_to_parent()?;
        Ok(plan)
    }

    /// In an unattended plan, starts the phase that is next, since a stop gate holds only while one is in progress.
    pub fn with_next_started(self) -> Result<Self> {
        let next = model::current(&self.steps).filter(|next| next.status == Status::Pending && !next.irreversible);
        match next.and_then(|next| self.position(&next.id)) {
            Some(position) if self.mode()?.unattended => self.moved(position, Status::InProgress, ""),
            _ => Ok(self),
        }
    }

    /// The parent of a sub-plan, and the position of the step that it serves.
    pub fn parent(&self) -> Result<Option<(Self, usize)>> {
        let Some((name, id)) = steps::parent(&self.document) else { return Ok(None) };
        if self.beside(name) == self.file || self.bytes(&self.beside(name))?.is_none() {
            return Ok(None);
        }
        let parent = Self::open(&self.project, &self.beside(name))?;
        Ok(parent.position(id).filter(|_| parent.unit == Unit::Step).map(|position| (parent, position)))
    }

    /// The sub-plan of the step at `position`, if it has one that is not closed.
    pub fn sub_plan(&self, position: usize) -> Result<Option<Self>> {
        let value = steps::field(&self.document, &self.phases[position], steps::SUB_PLAN).map(|(_, value)| value);
        let link = value.and_then(steps::sub_plan_file).map(String::from);
        let Some(name) = link.filter(|name| !name.contains(['/', '\\']) && name.ends_with(".md")) else {
            return Ok(None);
        };
        let file = self.beside(&name);
        let plan = self.bytes(&file)?.map(|_| Self::open(&self.project, &file)).transpose()?;
        // It is archived with this plan, so a link to any other file must not count.
        Ok(plan.filter(|plan| steps::is_file_name(&name) || steps::parent(&plan.document).is_some()))
    }

    pub fn report_to_parent(&self) -> Result<()> {
        self.tell_parent(&self.file, steps::overall(&self.steps))
    }

    /// `place` is where this plan lies from now on.
    pub(super) fn tell_parent(&self, place: &str, outcome: &str) -> Result<()> {
        let Some((parent, position)) = self.parent()? else { return Ok(()) };
        let (name, done) = (path::name(&self.file), self.steps.iter().filter(|step| step.is_finished()).count());
        let link = path::relative(parent.dir(), place);
        let report = format!("[{name}]({link}) {outcome}, {done}/{} steps", self.steps.len());
        parent.saved(steps::with_field(&parent.document, &parent.phases[position], steps::SUB_PLAN, &report)).map(drop)
    }

    pub fn with_decision(&self, choice: &str, reason: &str) -> Result<Self> {
        if self.unit == Unit::Phase {
            return self.with_entry(Part::Decisions, [choice, reason], "", 0);
        }
        let (date, gap) = (self.project.workspace.now().date(), if reason.is_empty() { "" } else { " — " });
        self.saved(steps::with_note(&self.document, steps::DECISIONS, &format!("{date}: {choice}{gap}{reason}")))
    }

    pub fn with_error(&self, step: &str, attempt: usize, text: &str) -> Result<Self> {
        self.log("error", step, text)?;
        if self.unit == Unit::Phase {
            return self.with_entry(Part::Errors, [text, ""], step, attempt);
        }
        self.saved(steps::with_note(&self.document, steps::NOTES, &format!("Step {step}, attempt {attempt}: {text}")))
    }

    fn with_entry(&self, part: Part, texts: [&str; 2], phase: &str, attempt: usize) -> Result<Self> {
        let entry = NewRow { texts, date: &self.project.workspace.now().date(), phase, attempt };
        self.saved(Document::parse(entries::with_entry(&self.document, part, &entry)))
    }

    /// Gives the file that took the finding.
    pub fn add_finding(&self, text: &str) -> Result<String> {
        if !self.has_companions() {
            return Ok(self.saved(steps::with_note(&self.document, steps::NOTES, text))?.file);
        }
        let findings = entries::with_finding(&self.companion(FINDINGS)?, Language::of(&self.document), text);
        self.write(&self.beside(FINDINGS), findings)?;
        Ok(self.beside(FINDINGS))
    }

    /// findings.md or progress.md, or its seed.
    pub(super) fn companion(&self, name: &str) -> Result<Document> {
        let workspace = self.project.workspace;
        let date = workspace.now().date();
        let seed = Seed {
            goal: "",
            date: &date,
            language: Language::of(&self.document),
            analytics: false,
            phases: &[],
            decisions: &[],
        };
        let existing = workspace.document(&self.beside(name))?.filter(|document| !document.is_blank());
        Ok(existing
            .unwrap_or_else(|| Document::parse(if name == FINDINGS { seed.findings() } else { seed.progress() })))
    }

    /// Adds an event to the main ledger and to progress.md, where the plan has them.
    pub fn log(&self, kind: &str, phase: &str, summary: &str) -> Result<()> {
        if !self.has_companions() {
            return Ok(());
        }
        self.project.workspace.want(plan_file(&self.beside(PROGRESS)));
        self.append(&Event { agent: "", phase, kind, summary, files: &[] })?;
        let (language, date) = (Language::of(&self.document), self.project.workspace.now().date());
        let lead = if phase.is_empty() { String::new() } else { format!("{} {phase}: ", language.name(Part::Phase)) };
        let action = lead + &crate::base::text::one_line(summary);
        self.write(&self.beside(PROGRESS), entries::with_action(&self.companion(PROGRESS)?, language, &date, &action))
    }

    /// Gives the event's tick.
    pub fn append(&self, event: &Event) -> Result<u64> {
        let (file, now) = (self.beside(&event.file()), self.project.workspace.now());
        self.project.workspace.want(plan_file(&file));
        let tick = self.tally()?.tick.saturating_add(1);
        self.write(&file, event.appended(&self.bytes(&file)?.unwrap_or_default(), tick, &now.timestamp()))?;
        Ok(tick)
    }

    pub fn ledgers(&self) -> Result<Vec<String>> {
        let entries = self.has_companions().then(|| self.project.workspace.entries(self.dir())).transpose()?.flatten();
        Ok(entries
            .into_iter()
            .flatten()
            .map(|entry| entry.name)
            .filter(|name| ledger::agent_of(name).is_some())
            .collect())
    }

    pub fn tally(&self) -> Result<Tally> {
        let mut names = self.ledgers()?;
        // This command may have begun the main ledger, which no listing shows yet.
        names.extend(Some(ledger::MAIN.to_string()).filter(|main| self.has_companions() && !names.contains(main)));
        names.iter().for_each(|name| self.project.workspace.want(plan_file(&self.beside(name))));
        let mut tally = Tally::default();
        for name in &names {
            if let Some(bytes) = self.bytes(&self.beside(name))? {
                // Any other damage is only a torn line.
                if crate::base::markdown::is_utf16(&bytes) {
                    self.text(&self.beside(name))?;
                }
                tally.add(ledger::agent_of(name).unwrap_or_default(), &bytes);
            }
        }
        Ok(tally)
    }

    /// What was finished when the engine last wrote or resumed the plan, and is not now.
    pub fn lost_work(&self) -> Result<Vec<String>> {
        let Some(before) = self.text(&self.local(FINISHED))? else { return Ok(Vec::new()) };
        if self.mode()?.guard_off || self.project.workspace.env("PWF_PLAN_GUARD")?.is_some_and(|value| value == "0") {
            return Ok(Vec::new());
        }
        Ok(lost_work::lost(&before, &lost_work::finished(&self.document, &self.phases))
            .into_iter()
            .map(String::from)
            .collect())
    }

    pub fn remember_finished(&self) -> Result<()> {
        let finished = lost_work::finished(&self.document, &self.phases);
        if finished.is_empty() && self.bytes(&self.local(FINISHED))?.is_none() {
            Ok(())
        } else {
            self.write_local(FINISHED, finished.into_bytes())
        }
    }

    pub(super) fn write_local(&self, name: &str, contents: Vec<u8>) -> Result<()> {
        self.project.hide_local_files()?;
        self.write(&self.local(name), contents)
    }

    /// So that a later plan in the same place starts afresh.
    pub(super) fn forget(&self) -> Result<()> {
        [FINISHED, FOUND, ATTESTATION].iter().try_for_each(|name| self.project.workspace.remove(&self.local(name)))
    }
}
