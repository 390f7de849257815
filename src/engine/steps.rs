//! Starting, finishing, failing and skipping a step, whether an agent or the runner asks.

use super::check::{self, Check};
use super::completion::{self, Extras};
use super::{
    Outcome, Refusal, Work, approval, baseline, branch, checkpoint, forbidden_edits, leash, ownership, planned,
    settings, started,
};
use crate::base::output;
use crate::base::text::{digest, one_line, some_of};
use crate::formats::{Location, locate};
use crate::model::{Edit, Event, Fact, Proof, State, Status, Step};
use crate::world::error::{Result, refused};

/// How a step or a criterion is to be shown to hold.
pub enum Trial<'a> {
    Run(Check),
    Observed(&'a str),
}

/// What a check of this step is on record as.
pub fn subject(id: &str) -> String {
    format!("step {id}")
}

/// The step that `id` names, or else the current one. Refuses unless steps may be worked on.
pub fn choose(work: &Work, id: Option<&str>) -> Result<Step> {
    work.require(&[State::Execute], "a step")?;
    approval::require(work)?;
    let plan = work.plan()?;
    // Another session may have finished a step while this one's check ran.
    match check::resumed_subject(work).and_then(|subject| subject.strip_prefix("step ")).or(id) {
        Some(id) => plan.step(id).cloned().ok_or_else(|| {
            refused(
                format!("there is no step {id}"),
                format!("The steps are {}.", some_of(plan.steps.iter().map(|step| &step.id))),
            )
        }),
        None => work.current_step()?.ok_or_else(|| work.refuse(Refusal::NoStepReady)),
    }
}

/// `retry` and `consent` are the user's words.
pub fn start(work: &mut Work, step: &Step, retry: Option<&str>, consent: Option<&str>) -> Result<()> {
    // Either can be a way out of the leash.
    if retry.is_some() || !work.can().leash_stops_plan {
        forbidden_edits::record(work)?;
    }
    retry.map_or(Ok(()), |words| leash::retry(work, step, words))?;
    require_ready(work, step)?;
    require_consent(work, step, consent)?;
    begin(work, step)
}

/// Starts a step that has been admitted.
pub fn begin(work: &mut Work, step: &Step) -> Result<()> {
    baseline::begin(work)?;
    baseline::leave_out_earlier(work, step)?;
    started::add(work, step)?;
    set_status(work, step, Status::InProgress, "", Fact::Started)
}

/// Refuses unless the step may be finished now.
pub fn admit(work: &mut Work, step: &Step, extras: &Extras, consent: Option<&str>) -> Result<()> {
    let commits = work.can().commits_steps || extras.commit;
    if commits {
        branch::require_own(work)?;
    }
    require_ready(work, step)?;
    if commits && !work.is_resumed() {
        started::require_own_files(work, step, extras)?;
    }
    if (commits || !extras.leave.is_empty()) && !work.is_resumed() {
        ownership::settle(work, step, extras)?;
    }
    require_consent(work, step, consent)?;
    if let Some(sub_plan) = open_sub_plan(work, step)? {
        return Err(refused(
            format!("step {} has a sub-plan that is not finished", step.id),
            format!("Finish or close {}.", sub_plan.name),
        ));
    }
    settings::commits(&work.project).map(drop)
}

/// Runs the check, if there is one, and records the step as done or the try as failed.
pub fn prove(work: &mut Work, step: &Step, trial: Trial, extras: &Extras, subject: Option<&str>) -> Result<()> {
    let name = self::subject(&step.id);
    // Read before the pass clears it.
    let lines_at_failure = work.record.failures.iter().find(|run| run.subject == name).map(|run| run.lines_added);
    if work.is_resumed() || matches!(trial, Trial::Observed(_)) {
        planned::note_substitute(work, step, &trial)?;
    }
    let proof = match trial {
        Trial::Observed(text) => {
            check::forget_failure(work, &name, "--observed", false)?;
            Proof::Observed(one_line(text))
        }
        Trial::Run(check) => {
            let Some(result) = check::run(work, &name, &check)? else { return Ok(()) };
            let (command, ending) = (result.run.command.clone(), result.ending.clone());
            let lines_added = if result.passed { 0 } else { completion::lines_added(work)? };
            let (passed, tree, log) = (result.passed, result.run.tree.clone(), result.log.clone());
            work.log(
                Some(&step.id),
                Fact::Checked { command: command.clone(), ending: ending.clone(), passed, tree, log },
            )?;
            result.remember(work, lines_added)?;
            let proof = Proof::Check { command, ending };
            if !passed {
                work.tell(result.failure_of(Some(&step.id)));
                let quote = work.may_quote_output()?.then(|| output::gist(&result.tail));
                return if result.is_repeat {
                    Ok(())
                } else {
                    leash::add_failure(work, step, &proof.to_string(), quote)
                };
            }
            proof
        }
    };
    completion::complete(work, step, Some(proof), lines_at_failure, extras, subject)
}

/// For a command that names no step: sent twice, it would finish two.
pub fn require_no_repeat(work: &Work, step: &Step, observed: &str) -> Result<()> {
    let events = work.events()?;
    let last =
        events.iter().rfind(|event| matches!(event.fact, Fact::Done { .. } | Fact::Started | Fact::RolledBack { .. }));
    match last.map(|event| (&event.fact, &event.step)) {
        Some((Fact::Done { proof: Some(Proof::Observed(text)), .. }, Some(id)))
            if *text == one_line(observed) && *id != step.id =>
        {
            Err(refused(
                format!("step {id} has just been finished with these very words"),
                format!("If they hold for the next step too, name it: `step done {}`.", step.id),
            ))
        }
        _ => Ok(()),
    }
}

/// Adds files to a step that is done.
pub fn add_files(work: &mut Work, step: &Step, extras: &Extras, subject: Option<&str>) -> Result<()> {
    branch::require_own(work)?;
    completion::complete(work, step, None, None, extras, subject)
}

/// Ends a step that has no check, since it changes no project file.
pub fn end_turn(work: &mut Work, step: &Step) -> Result<()> {
    work.apply(Edit::SetStatus { ids: std::slice::from_ref(&step.id), status: Status::Done, note: "" }, "a status")
        .map(drop)
}

pub fn fail(work: &mut Work, step: &Step, why: &str) -> Result<()> {
    require_ready(work, step)?;
    work.tell(Outcome::FailureRecorded(step.id.clone()));
    if work.can().changes_project {
        leash::add_failure(work, step, why, None)?;
    }
    mark_failed(work, step, why)?;
    started::after_stop(work, step)
}

/// Gives a step up, in a format that has a mark for that.
pub fn mark_failed(work: &Work, step: &Step, why: &str) -> Result<()> {
    if work.can().marks_failed_steps {
        work.offer(Edit::SetStatus { ids: std::slice::from_ref(&step.id), status: Status::Failed, note: why })?;
    }
    Ok(())
}

pub fn skip(work: &mut Work, step: &Step, why: &str) -> Result<()> {
    require_open(work, step)?;
    leash::require_no_brake(work, Some(step))?;
    work.tell(Outcome::Skipped(step.id.clone()));
    set_status(work, step, Status::Skipped, why, Fact::Skipped { why: one_line(why) })
}

pub fn block(work: &mut Work, step: &Step, why: &str) -> Result<()> {
    require_open(work, step)?;
    forbidden_edits::record(work)?;
    work.tell(Outcome::Blocked(step.id.clone()));
    set_status(work, step, Status::Blocked, why, Fact::Blocked { why: one_line(why) })
}

/// Records `fact`, writes the status, and prepares for the step that is then current.
pub(super) fn set_status(work: &mut Work, step: &Step, status: Status, note: &str, fact: Fact) -> Result<()> {
    work.log(Some(&step.id), fact)?;
    work.apply(Edit::SetStatus { ids: std::slice::from_ref(&step.id), status, note }, "that status")?;
    match status {
        Status::Done => work.record.started.retain(|(id, _)| *id != step.id),
        Status::Skipped | Status::Blocked => started::after_stop(work, step)?,
        _ => {}
    }
    let open_items = work.plan()?.step(&step.id).map_or(0, |step| step.open_items.len());
    if status == Status::Done && open_items > 0 {
        work.tell(Outcome::OpenItems(open_items));
    }
    baseline::begin(work)?;
    checkpoint::before_current_step(work)?;
    forbidden_edits::watch(work)
}

fn require_open(work: &Work, step: &Step) -> Result<()> {
    if step.is_finished() { Err(work.refuse(Refusal::StepFinished(step.id.clone()))) } else { Ok(()) }
}

fn require_ready(work: &Work, step: &Step) -> Result<()> {
    require_open(work, step)?;
    let awaited = some_of(step.waits_for(&work.plan()?.steps).iter().map(|other| &other.id));
    if !awaited.is_empty() {
        return Err(refused(format!("step {} depends on step {awaited}", step.id), "Finish that first."));
    }
    leash::require_no_brake(work, Some(step))
}

/// A step's sub-plan, and whether that is finished.
pub fn sub_plan<'w>(work: &Work<'w>, step: &Step) -> Result<Option<(Location<'w>, bool)>> {
    let Some(file) = work.format().sub_plan(&work.location, &step.id)? else { return Ok(None) };
    let location = locate::of_file(&work.project, &file)?;
    let is_finished = location.format.read(&location)?.is_finished();
    Ok(Some((location, is_finished)))
}

pub fn open_sub_plan<'w>(work: &Work<'w>, step: &Step) -> Result<Option<Location<'w>>> {
    Ok(sub_plan(work, step)?.filter(|(_, is_finished)| !is_finished).map(|(location, _)| location))
}

fn title_digest(step: &Step) -> String {
    digest(step.title.as_bytes())[..6].into()
}

pub fn lacks_consent(work: &Work, step: &Step) -> Result<bool> {
    let plan = work.plan()?;
    let covers = |event: &Event| {
        let is_about = event.iteration == plan.iteration() && event.step.as_ref() == Some(&step.id);
        is_about && matches!(&event.fact, Fact::Consented { title, .. } if *title == title_digest(step))
    };
    Ok(step.irreversible && !work.events()?.iter().chain(&plan.logged).any(covers))
}

pub fn require_consent(work: &Work, step: &Step, words: Option<&str>) -> Result<()> {
    match words {
        _ if !lacks_consent(work, step)? => Ok(()),
        Some(words) => {
            work.log(Some(&step.id), Fact::Consented { title: title_digest(step), words: one_line(words) })?;
            work.note(&format!("step {}: the user consented to an irreversible step: {words}", step.id))
        }
        None => Err(work.refuse(Refusal::NeedsConsent(step.id.clone()))),
    }
}
