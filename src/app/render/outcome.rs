//! Each outcome, as lines of text and fields of `--json`.

use serde_json::json;

use super::{check, commit_setting, completion, refusal, rules_of, screens, shown};
use crate::app::reply::{Reply, say};
use crate::base::text::some_of;
use crate::base::{output, path};
use crate::engine::closing::Closed;
use crate::engine::forbidden_edits::When;
use crate::engine::{Outcome, Work, settings};
use crate::knowledge::recall::unasked;
use crate::model::{Applied, State, Verdict};
use crate::world::error::Result;

/// After this many rejections the trouble is probably the scope.
const REJECTIONS: usize = 3;
const ADOPT: &str = "`step done` is given `--adopt <path> -m \"<why>\"`";

pub fn tell(work: &Work, outcome: Outcome, reply: &mut Reply) -> Result<()> {
    match outcome {
        Outcome::Entered(state) => {
            reply.line(rules_of(state));
            if state == State::Plan {
                reply.text += &unasked::for_plan(&work.location, &*work.plan()?)?;
            }
        }
        Outcome::Show(screen) => screens::show(work, &screen, reply)?,
        Outcome::SentBack(times) => {
            if times >= REJECTIONS {
                say!(reply, "The plan has been sent back {times} times. Ask the user whether the scope is right.");
            }
            say!(reply, "Revise {}, and show it again with `report`.", path::name(&work.location.file));
        }
        Outcome::Approved { .. } if !work.can().changes_project => {
            say!(reply, "Recorded that the user accepts the last plan.")
        }
        Outcome::Approved { digest, iteration } if work.can().stores_state => say!(
            reply,
            "Approved {digest}, iteration {iteration}. {}",
            commit_setting(settings::commits(&work.project)?)
        ),
        Outcome::Approved { .. } if work.plan()?.approval.is_none() => {
            say!(reply, "Approved. A change to its goal, steps or criteria needs approval again.")
        }
        Outcome::Approved { digest, .. } => {
            say!(reply, "Attested {}. An edit by hand now needs approval again.", &digest[..12])
        }
        Outcome::ApprovalHolds => say!(reply, "The approval still holds."),
        Outcome::ChangedSinceApproval(lines) if lines.is_empty() => {}
        Outcome::ChangedSinceApproval(lines) => {
            say!(reply, "Changed since the last approval:{}", refusal::changed_lines(&lines))
        }

        Outcome::FindingAdded(Applied { id: Some(number), is_repeat: true, .. }) => {
            say!(reply, "That is finding {number} already.")
        }
        Outcome::FindingAdded(Applied { id: Some(number), file, .. }) => {
            say!(reply, "Finding {number} is in {}.", path::relative(&work.location.dir, &file.unwrap_or_default()));
            reply.data["finding"] = number.parse::<u64>().ok().into();
        }
        Outcome::FindingCorrected(Applied { id: Some(number), .. }) => {
            say!(reply, "Finding {number} is corrected; its original text stays.")
        }
        Outcome::FindingAdded(Applied { file, .. }) | Outcome::FindingCorrected(Applied { file, .. }) => {
            say!(reply, "The finding is in {}.", shown(work, file.as_ref().unwrap_or(&work.location.file)))
        }
        Outcome::AtlasContradicted => say!(reply, "Recorded as contradicting plans/SYSTEM.md."),
        Outcome::ReviewAdded(applied) => {
            say!(reply, "The review is in {}.", path::relative(&work.location.dir, &applied.file.unwrap_or_default()))
        }
        Outcome::DecisionAdded(None) => say!(reply, "Logged."),
        Outcome::DecisionAdded(Some(id)) => {
            say!(reply, "Logged {id}.");
            reply.data["decision"] = id.into();
        }
        Outcome::StepAdded(id) => say!(reply, "Added step {id}."),
        Outcome::StepRenamed(id) => say!(reply, "Changed step {id}."),
        Outcome::StepRemoved(id, parts) => {
            say!(reply, "Removed step {id}{}.", parts.iter().map(|part| format!(", with {part}")).collect::<String>())
        }

        Outcome::FailureRecorded(id) => say!(reply, "Recorded a failure of step {id}."),
        Outcome::Skipped(id) => say!(reply, "Skipped step {id}."),
        Outcome::Blocked(id) => say!(reply, "Step {id} is blocked."),
        Outcome::OpenItems(count) => say!(reply, "{count} item(s) under it are still unticked."),
        Outcome::FixesLeft(left) if work.can().stores_state => say!(reply, "{left} fix attempt(s) left."),
        // No rules of EXECUTE have been printed for such a plan.
        Outcome::FixesLeft(left) => {
            say!(reply, "{left} fix attempt(s) left; change the approach, and do not repeat it.")
        }

        Outcome::CheckRunning => {
            reply.line("The check is running in the background. Repeat this command to wait for its result.");
            reply.data["running"] = true.into();
        }
        Outcome::NoResult(why) => reply.fail(&check::no_result(&why)),
        Outcome::CheckFailed { step, ending, output, log, is_repeat } => {
            say!(
                reply,
                "The check{} failed ({ending}).",
                step.as_ref().map(|id| format!(" of step {id}")).unwrap_or_default()
            );
            check::show_failure(&output, &shown(work, &work.local(&log)), reply);
            reply
                .text
                .extend(step.is_none().then_some("If the check itself was wrong, verify again and say so with -m.\n"));
            reply.text += &unasked::for_failure(&work.project, &output)?;
            reply
                .text
                .extend(is_repeat.then_some("No file has changed since it last failed, so this costs no attempt.\n"));
            reply.code = 1;
        }
        Outcome::CheckPassed { output } => {
            reply.text.extend((!output.is_empty()).then(|| format!("| {}\n", output::last_line(&output))))
        }
        Outcome::Verified(criteria) => {
            for it in &criteria {
                let cause = if it.verdict() == Verdict::Stale {
                    format!("; {} the check began", refusal::unmet(it))
                } else {
                    String::new()
                };
                say!(reply, "Criterion {}: {}{cause}.", it.number, it.verdict().name());
            }
            reply.data["criteria"] =
                criteria.iter().map(|it| json!({ "number": it.number, "result": it.verdict().name() })).collect();
        }
        Outcome::Completed(done, commit) => completion::tell(work, &done, &commit, reply)?,
        Outcome::CommitRejected { step, output } => reply.fail(&completion::rejection(work, &step, &output)?),
        Outcome::CheckpointTaken { name, before: Some((step, risk)) } => {
            say!(reply, "Checkpoint {name} taken: step {step} {}.", risk.predicate())
        }
        Outcome::CheckpointTaken { name, before: None } => {
            say!(reply, "Checkpoint {name} taken.");
            reply.data["checkpoint"] = name.into();
        }
        Outcome::FactsAdded(file) => say!(reply, "The checkpoint is in {}.", shown(work, &file)),
        Outcome::Closed(it) => closed(work, &it, reply),

        Outcome::ForbiddenEdits(found) => {
            let advice = match found.when {
                When::SinceApprovalLastHeld => "If you made any of these edits after the plan changed, tell the user",
                _ => "If the edits are yours, take them back or tell the user; otherwise leave them",
            };
            say!(reply, "Note: {found}. {advice}.");
        }
        Outcome::UsersChanges(files) => say!(
            reply,
            "Planned files with changes from outside a step: {}; they count as the user's, so these files will not be committed unless {ADOPT}.",
            some_of(files)
        ),
        Outcome::OutsideChanges(files) => say!(
            reply,
            "Changes outside the plan's files: {}; they count as the user's, unless {ADOPT}.",
            some_of(files)
        ),
        Outcome::BranchAdopted(name) => say!(reply, "The plan now belongs to branch {name}."),
        Outcome::Remark(remark) => reply.line(&completion::remark(work, &remark, "<n>")),
    }
    Ok(())
}

fn closed(work: &Work, closed: &Closed, reply: &mut Reply) {
    const KEPT: &str = "findings and decisions are kept for later plans";
    let (name, reason) = (&work.location.name, &closed.reason);
    match (&closed.summary, &closed.archived) {
        (Some(summary), _) => say!(
            reply,
            "Closed {name}: {}. The summary is {}.",
            closed.verified.as_deref().unwrap_or_default(),
            shown(work, summary)
        ),
        (_, Some(file)) => say!(reply, "Closed {name} ({reason}). It is in {}, and its {KEPT}.", shown(work, file)),
        _ if work.can().stores_state => {
            say!(reply, "{} {name}. Its {KEPT}.", if closed.is_abandoned { "Abandoned" } else { "Closed" })
        }
        _ if work.can().changes_project => say!(reply, "Closed {name} ({reason}). Its files stay."),
        _ => say!(reply, "Closed {name}. Its files stay."),
    }
    for criterion in &closed.waived {
        say!(
            reply,
            "criterion {} was waived: {}",
            criterion.number,
            criterion.evidence.as_ref().map_or("", |it| &it.how)
        );
    }
    let unproven = format!("No check is on record for {}", work.location.info().unit);
    for (lead, items) in [
        (&*unproven, &closed.unproven_steps),
        ("Not committed:", &closed.uncommitted),
        ("Leftovers:", &closed.leftovers),
    ] {
        reply.text.extend((!items.is_empty()).then(|| format!("{lead} {}.\n", some_of(items))));
    }
    if closed.has_new_ignore_rules {
        say!(reply, "The user should commit .gitignore, which has the rules for plans/, and plans/ANCHORS.md.");
    }
    closed.notices.iter().for_each(|line| reply.line(line));
    if let Some(plans) = &closed.lasting_plans {
        say!(
            reply,
            "Edit LESSONS.md and SYSTEM.md in {}/ from now on, since this worktree's go with it.",
            shown(work, plans)
        );
    }
    if closed.summary.is_some() {
        say!(reply, "If this taught something that the next plan should know: `lesson \"<text>\"`.");
    }
    reply.data["id"] = name.as_str().into();
    reply.data["state"] = State::Close.name().into();
}
