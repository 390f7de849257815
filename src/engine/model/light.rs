//! Three-file plans and step plans.

use serde_json::{Value, json};

use super::{Decision, Model, View};
use crate::app::reply::say;
use crate::base::text::{clip, digest, one_line, shell_word, some_of};
use crate::engine::brief::list;
use crate::engine::entries::Finding;
use crate::engine::next::{Next, next};
use crate::engine::{Work, approval, baseline, failure, next, strays};
use crate::formats::light::{Approval, LightPlan};
use crate::formats::phases::entries::{listed, listed_under};
use crate::formats::phases::language::Part;
use crate::formats::steps;
use crate::knowledge::rules::Diagnostic;
use crate::model::limits::LEASH;
use crate::model::{self, Format, State, Status, Step};
use crate::world::error::{Result, refused};

pub struct Light;

/// Each one rewrites the plan, and no run has more steps under way.
const MOST_RESTARTED: usize = 20;
const ALERTS_SHOWN: usize = 5;
const FAILED: &str = "FAILED";
const RETRY: &str = "RETRY";

fn of_step(work: &Work, word: &str, step: &Step) -> Result<Vec<String>> {
    work.logged(&format!("{word} {}", step.id))
}

/// The first failure is no fix. A retry is logged with the number of tries before it.
fn fixes_left(work: &Work, step: &Step) -> Result<usize> {
    let free = of_step(work, RETRY, step)?.pop().and_then(|tries| tries.parse().ok()).unwrap_or(1);
    Ok((LEASH + free).saturating_sub(of_step(work, FAILED, step)?.len()))
}

fn state_of(plan: &LightPlan) -> Result<State> {
    Ok(match () {
        _ if plan.is_closed() => State::Close,
        _ if plan.approval()?.is_lacking() || plan.steps.iter().all(|step| step.status == Status::Pending) => {
            State::Plan
        }
        _ if plan.is_finished() => State::Reflect,
        _ => State::Execute,
    })
}

fn alerts(plan: &LightPlan) -> Result<Vec<String>> {
    let file = || plan.project.workspace.shown(&plan.file);
    let line = |found: &Diagnostic| format!("{}:{}: {}. {}", file(), found.line, found.message, found.hint);
    Ok(plan.alerts()?.iter().take(ALERTS_SHOWN).map(line).collect())
}

impl View for Light {
    fn goal(&self, work: &Work) -> Result<Option<String>> {
        Ok(Some(work.light()?.goal().into()))
    }

    fn state(&self, work: &Work) -> Result<State> {
        state_of(&work.light()?)
    }

    fn steps(&self, work: &Work) -> Result<Vec<Step>> {
        Ok(work.light()?.steps)
    }

    fn next(&self, work: &Work) -> Result<Next> {
        let plan = work.light()?;
        let held = plan.steps.iter().find(|step| matches!(step.status, Status::Failed | Status::Blocked));
        let position = model::current(&plan.steps).and_then(|step| plan.position(&step.id));
        match (position, held) {
            _ if plan.is_closed() => next("nothing; the plan is closed.", "list"),
            _ if plan.approval()?.is_lacking() => next("show the user the plan, and only after their yes:", "approve"),
            _ if plan.steps.is_empty() => next(
                format!("to track the work, write its {}s, or add each:", plan.format.unit()),
                "revise add \"<title>\"",
            ),
            _ if plan.is_finished() => next(
                "every step is finished. For a further fix, first `revise add \"<the fix>\"`. Otherwise show the user the result, then:",
                "go close -m \"<the outcome>\"",
            ),
            (Some(position), _) => match plan.sub_plan(position)?.filter(|sub_plan| !sub_plan.is_finished()) {
                Some(sub_plan) => next(
                    format!("step {} has a sub-plan.", plan.steps[position].id),
                    format!("use {}", shell_word(&sub_plan.name)),
                ),
                None if fixes_left(work, &plan.steps[position])? == 0 => {
                    next("stop and ask the user. If they say to go on:", "step start --retry -m \"<the user's words>\"")
                }
                None => next::for_step(work, &plan.steps[position]),
            },
            (None, Some(step)) => next(
                format!("step {} holds the plan up. Resolve that or `step skip` it; to take it up again:", step.id),
                format!("step start {}", step.id),
            ),
            (None, None) => next("mend the dependencies.", "validate"),
        }
    }

    fn glance(&self, work: &Work, with_place: bool) -> Result<String> {
        let plan = work.light()?;
        let place = match model::current(&plan.steps) {
            _ if plan.steps.is_empty() => "unstructured".into(),
            Some(step) => format!("{} {}={}", model::tally(&plan.steps), plan.format.unit(), step.id),
            None => model::tally(&plan.steps),
        };
        let line = format!(
            "[{}] {place} | {}{}",
            state_of(&plan)?,
            clip(plan.goal(), 80),
            super::place_of(work, &plan.file, with_place)
        );
        Ok(alerts(&plan)?.iter().fold(line, |text, alert| text + "\n" + alert))
    }

    fn brief(&self, work: &Work, with_context: bool) -> Result<Vec<String>> {
        let plan = work.light()?;
        let file = work.project.workspace.shown(&plan.file);
        let mut parts = vec![format!("{file} is in {}.", state_of(&plan)?)];
        parts.extend(alerts(&plan)?);
        // What nobody approved is not handed to the agent as its task.
        if plan.approval()?.is_lacking() {
            return Ok(parts);
        }
        parts.push(format!("Goal: {}", clip(&one_line(plan.goal()), 400)));
        let open = some_of(plan.steps.iter().filter(|step| !step.is_finished()).map(|step| &step.id));
        parts.extend((!open.is_empty()).then(|| format!("Steps: {}; open: {open}.", model::tally(&plan.steps))));
        if let Some(position) = model::current(&plan.steps).and_then(|step| plan.position(&step.id)) {
            let items = plan.phases[position].open_tasks().into_iter().take(8).map(|index| plan.document.line(index));
            let items: Vec<String> = items.map(|line| line.item().map_or(line.text, |item| item.text).into()).collect();
            parts.extend(list("Open items", &items, 8));
            parts.extend(list("Tried and failed", &of_step(work, FAILED, &plan.steps[position])?, 4));
        }
        let entries = |section: Option<_>| section.as_ref().map(listed).unwrap_or_default();
        parts.extend(list("Blockers", &entries(plan.document.section(steps::BLOCKERS)), 3));
        if with_context {
            parts.extend(list("Errors", &listed_under(&plan.document, Part::Errors), 3));
            parts.extend(list("Decisions", &listed_under(&plan.document, Part::Decisions), 3));
            parts.extend(list("Findings", &plan.findings()?, 5));
        }
        Ok(parts)
    }

    fn require_approval(&self, work: &Work) -> Result<String> {
        let plan = work.light()?;
        let file = work.project.workspace.shown(&plan.file);
        let message = match plan.approval()? {
            Approval::Missing => format!("{file} runs unattended, and has not been approved"),
            Approval::Void => {
                let difference =
                    plan.attested_text()?.map(|old| approval::difference(old.text(), plan.document.text()));
                format!("{file} has changed since it was approved{}", difference.unwrap_or_default())
            }
            // Another session may finish other steps meanwhile.
            _ => {
                return Ok(digest(
                    plan.steps.iter().flat_map(|step| [&step.id, "\n", &step.title]).collect::<String>().as_bytes(),
                ));
            }
        };
        Err(refused(message, format!("Show the user, and after their yes run {}.", work.command("approve"))))
    }

    fn require_no_brake(&self, work: &Work, step: &Step) -> Result<()> {
        if fixes_left(work, step)? == 0 { Err(failure::leash_stop(work)?) } else { Ok(()) }
    }
}

impl Model for Light {
    fn details(&self, work: &Work, data: &mut Value) -> Result<()> {
        let plan = work.light()?;
        let tally = plan.tally()?;
        data["mode"] = plan.mode()?.name().into();
        data["attestation"] = plan.approval()?.name().into();
        data["detached"] = plan.detachment()?.into();
        data["ledger"] = json!({ "entries": tally.entries, "torn": tally.torn });
        data["evidence"] = json!({});
        let is_done = |id: &String| plan.steps.iter().any(|step| step.id == *id && step.status == Status::Done);
        for (id, proof) in work.record.proofs.iter().filter(|(id, _)| is_done(id)) {
            data["evidence"][id] = proof.as_str().into();
        }
        Ok(())
    }

    fn problems(&self, work: &Work) -> Result<Vec<Diagnostic>> {
        work.light()?.problems()
    }

    fn approve(&self, work: &mut Work, words: Option<&str>) -> Result<()> {
        work.require(&[], "approval")?;
        strays::catch(work)?;
        let mut plan = work.light()?;
        let before = plan.approval()?;
        if before != Approval::Holds {
            plan.attest(&plan.document)?;
        }
        if before == Approval::Void {
            plan = plan.kept_going()?;
        }
        let hash = plan.hash();
        if before != Approval::Holds {
            plan.log(
                "attest",
                "",
                &format!("Approved {}{}", &hash[..12], words.map(|words| format!(": {words}")).unwrap_or_default()),
            )?;
        }
        say!(work.reply, "Attested {}. An edit by hand now needs approval again.", &hash[..12]);
        baseline::begin(work)?;
        strays::watch(work)
    }

    fn set_status(&self, work: &mut Work, step: &Step, status: Status, note: &str) -> Result<()> {
        let before = work.light()?;
        let Some(position) = before.position(&step.id) else {
            return Err(refused(format!("step {} is no longer in the plan", step.id), "See `status`."));
        };
        // Afterwards it may be finished, and no longer the obvious plan.
        if crate::formats::locate::is_active(&work.project, &work.plan)?
            && work.project.workspace.env("PLAN_ID")?.is_none()
        {
            before.select()?;
        }
        let plan = before.moved(position, status, note)?;
        let (kind, word) = match status {
            Status::Done => ("phase_complete", "done"),
            Status::InProgress => ("progress", "started"),
            Status::Skipped => ("progress", "skipped"),
            Status::Pending => ("note", "pending again"),
            Status::Failed => ("error", "failed"),
            Status::Blocked => ("error", "blocked"),
        };
        plan.log(kind, &step.id, format!("{word}: {note}").trim_end_matches([':', ' ']))?;
        let open = plan.phases[position].open_tasks().len();
        if status == Status::Done && open > 0 {
            say!(work.reply, "{open} item(s) under it are still unticked.");
        }
        if plan.steps[position].is_finished() {
            plan.kept_going()?;
        }
        baseline::begin(work)?;
        strays::watch(work)
    }

    fn add_failure(&self, work: &mut Work, step: &Step, text: &str) -> Result<()> {
        work.project.workspace.final_because.set(Some("a failed try stays on record"));
        work.log(&format!("{FAILED} {}", step.id), text)?;
        work.light()?.with_error(&step.id, of_step(work, FAILED, step)?.len(), &one_line(text))?;
        match fixes_left(work, step)? {
            0 => say!(work.reply, "Two fixes have failed. Show the user what was tried, and ask how to go on."),
            left => say!(work.reply, "{left} fix attempt(s) left; change the approach, and do not repeat it."),
        }
        Ok(())
    }

    fn retry(&self, work: &mut Work, step: &Step, words: &str) -> Result<()> {
        work.note(&format!("step {}: the user said to go on past the leash: {words}", step.id))?;
        work.log(&format!("{RETRY} {}", step.id), &of_step(work, FAILED, step)?.len().max(1).to_string())
    }

    fn note(&self, work: &Work, text: &str) -> Result<()> {
        let plan = work.light()?;
        if plan.has_companions() { plan.log("note", "", text) } else { plan.add_finding(&one_line(text)).map(drop) }
    }

    fn add_finding(&self, work: &mut Work, finding: &Finding) -> Result<()> {
        let file = work.light()?.add_finding(&finding.in_one_piece())?;
        say!(work.reply, "The finding is in {}.", work.project.workspace.shown(&file));
        Ok(())
    }

    fn add_decision(&self, work: &mut Work, decision: &Decision) -> Result<Option<String>> {
        work.light()?.with_decision(&one_line(decision.choice), &one_line(&decision.reason())).map(|_| None)
    }

    fn select(&self, work: &Work) -> Result<()> {
        let plan = work.light()?;
        if let Some(marker) = plan.session_marker()? {
            plan.write(&marker, Vec::new())?;
        }
        plan.select()
    }

    fn close(&self, work: &mut Work, why: Option<&str>) -> Result<()> {
        work.require_open()?;
        strays::catch(work)?;
        let plan = work.light()?;
        let outcome = match state_of(&plan)? {
            State::Reflect => "finished",
            _ if plan.approval()? == Approval::Void => "abandoned, and changed since its approval",
            _ => "abandoned",
        };
        let reason = format!(
            "{outcome}, {}{}",
            model::tally(&plan.steps),
            why.map(|why| format!(": {}", one_line(why))).unwrap_or_default()
        );
        let unproven = plan
            .steps
            .iter()
            .filter(|step| step.status == Status::Done && work.record.proofs.iter().all(|(id, _)| *id != step.id));
        let unproven = some_of(unproven.map(|step| &step.id));
        let file = plan.archive(&reason, &mut work.reply)?;
        crate::engine::lifecycle::copy_archived_to_main(&work.project, &file)?;
        let file = work.project.workspace.shown(&file);
        say!(
            work.reply,
            "Closed {} ({reason}). It is in {file}, and its findings and decisions are kept for later plans.",
            plan.name
        );
        if !unproven.is_empty() {
            say!(work.reply, "No check is on record for {} {unproven}.", plan.format.unit());
        }
        work.forget()
    }
}

impl<'w> Work<'w> {
    /// The plan as a light one, for the commands that only those have.
    pub fn light(&self) -> Result<LightPlan<'w>> {
        if !self.plan.format.is_light() {
            let message = format!("{} is not a three-file plan or a step plan", self.plan.name);
            return Err(refused(message, "It has `approve` and `step`; see `next`."));
        }
        LightPlan::open(&self.project, &self.plan.file)
    }

    /// Refuses to finish a step before its sub-plan.
    pub fn require_sub_plan_done(&self, step: &Step) -> Result<()> {
        let plan = self.light()?;
        match plan.position(&step.id).map(|position| plan.sub_plan(position)).transpose()?.flatten() {
            Some(sub_plan) if !sub_plan.is_finished() => Err(refused(
                format!("step {} has a sub-plan that is not finished", step.id),
                format!("Finish or close {}.", sub_plan.name),
            )),
            _ => Ok(()),
        }
    }

    /// On taking a light plan up in a fresh context.
    pub fn restart(&mut self) -> Result<()> {
        let mut plan = self.light()?;
        let lost = plan.lost_work()?;
        if !lost.is_empty() {
            say!(
                self.reply,
                "Finished work is open again or gone: {}. Another session may have written over the plan.",
                some_of(lost)
            );
        }
        if plan.format == Format::Steps && !plan.approval()?.is_lacking() && !plan.is_closed() {
            let is_running = |position: &usize| {
                plan.steps[*position].status == Status::InProgress && plan.phases[*position].is_stated()
            };
            for position in (0..plan.steps.len()).filter(is_running).take(MOST_RESTARTED).collect::<Vec<_>>() {
                say!(self.reply, "Step {} was interrupted, and is pending again.", plan.steps[position].id);
                plan = plan.moved(position, Status::Pending, "")?;
            }
        }
        plan.remember_finished()
    }
}
