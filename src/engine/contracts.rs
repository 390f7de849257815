//! The presentation contracts: what the user is shown before each decision, copied from disk.
//! PC-EXECUTE-STEP is printed as a step is recorded, in `completion/report.rs`.

use super::evidence::{self, Method};
use super::metrics::{self, Round};
use super::work::NOTE;
use super::{Work, checkpoint, entries, readiness, settings};
use crate::app::reply::{Reply, say};
use crate::base::markdown::{Document, Line};
use crate::base::text::{Loose, clip, some_of};
use crate::formats::iterative::{
    DECISIONS, FINDINGS, PLAN, VERIFICATION, decisions, findings, is_placeholder_line, plan,
};
use crate::model::limits::DECOMPOSE_AT;
use crate::model::{Status, Step};
use crate::world::error::Result;

/// The items of a section, as written.
pub fn bullets(document: &Document, section: &str) -> Vec<String> {
    plan::listed(document, section).into_iter().map(|item| item.text).collect()
}

/// A line of the findings index without its link's target, which tells a reader nothing.
pub fn without_link(line: &Line) -> String {
    crate::base::text::unlinked(line.item().map_or(line.text, |item| item.text))
}

fn list(reply: &mut Reply, title: &str, items: impl IntoIterator<Item = String>) {
    let lines: String = items.into_iter().map(|item| format!("\n- {item}")).collect();
    say!(reply, "{title}:{}", if lines.is_empty() { " none." } else { &lines });
}

pub fn explore(work: &mut Work, confidence: &str) -> Result<()> {
    let index = work.plan.read_or_seed(FINDINGS)?;
    list(
        &mut work.reply,
        "[PC-EXPLORE] Tell the user, with a few words on what it adds up to. Findings",
        findings::indexed(&index).iter().map(without_link),
    );
    list(&mut work.reply, "Constraints", bullets(&index, findings::CONSTRAINTS));
    say!(work.reply, "Confidence: {confidence}");
    Ok(())
}

pub fn plan(work: &mut Work) -> Result<()> {
    let gaps = readiness::gaps_in_plan(work)?;
    if !gaps.is_empty() {
        list(&mut work.reply, "plan.md is not ready", gaps);
        return Ok(());
    }
    let document = work.plan_file()?;
    let body = |name| document.section(name).map_or("", |section| section.body()).replace("\r\n", "\n");
    say!(work.reply, "[PC-PLAN] Show the user this, and ask whether they approve.\nGoal: {}", body(plan::GOAL));
    say!(work.reply, "Problem: {}", clip(&body(plan::PROBLEM), 1000));
    let log = work.plan.read_or_seed(DECISIONS)?;
    let approach = decisions::entries(&log).into_iter().rfind(|entry| !entry.is_pivot());
    if let Some(trade_off) = approach.and_then(|entry| entry.field(decisions::TRADE_OFF)) {
        say!(work.reply, "Approach: {}", clip(&trade_off.replace("**", ""), 500));
    }
    say!(work.reply, "Steps:\n{}\nSuccess criteria:\n{}", body(plan::STEPS), body(plan::CRITERIA));
    say!(work.reply, "Files: {}", some_of(plan::files(&document)));
    super::strays::find(work)?.inspect(|found| say!(work.reply, "Note: {found}."));
    for name in [plan::ASSUMPTIONS, plan::FAILURE_MODES] {
        say!(work.reply, "{name}:\n{}", clip(&body(name), 1000));
    }
    say!(work.reply, "{} The whole plan is {}.", settings::commits(&work.project)?.describe(), work.shown(PLAN));
    Ok(())
}

pub fn leash(work: &mut Work, step: &Step) -> Result<()> {
    say!(
        work.reply,
        "[PC-EXECUTE-LEASH] Two fixes have failed. Show the user this with the likely cause, and ask: continue, pivot or roll back?"
    );
    say!(work.reply, "Step {}: {}", step.id, step.title);
    let file = work.state_file()?;
    list(
        &mut work.reply,
        "Tried",
        file.failures_of(&step.id).into_iter().filter(|line| !line.contains("LEASH HIT")).map(String::from),
    );
    let checkpoints = checkpoint::listing(work)?;
    list(&mut work.reply, "Checkpoints", checkpoints);
    Ok(())
}

pub fn reflect(work: &mut Work) -> Result<()> {
    let steps = work.steps()?;
    let criteria = evidence::criteria(work)?;
    let round = Round::now(work, &criteria)?;
    let mut reply = std::mem::take(&mut work.reply);
    let is_checked = criteria.iter().all(|criterion| criterion.is_met() || criterion.has_failed());
    say!(reply, "[PC-REFLECT] {}", if is_checked { "Show the user this, and ask how to go on." } else { "So far:" });
    let describe = |step: &Step| {
        format!("{}. {}{}", step.id, step.title, if step.status == Status::Skipped { " (skipped)" } else { "" })
    };
    list(&mut reply, "Completed", steps.iter().filter(|step| step.is_finished()).map(describe));
    list(&mut reply, "Remaining", steps.iter().filter(|step| !step.is_finished()).map(describe));
    let result = |criterion: &evidence::Criterion| {
        let how = match &criterion.evidence {
            None => String::new(),
            Some(evidence) if evidence.method == Method::Run => {
                format!(
                    " — `{}`: {}{}",
                    clip(&evidence.how, 200),
                    evidence.ending,
                    if evidence.flaky { ", flaky" } else { "" }
                )
            }
            Some(evidence) if evidence.method == Method::Observed => format!(" — observed, not run: {}", evidence.how),
            Some(evidence) => format!(" — {}", evidence.how),
        };
        format!("{}. {}: {}{how}", criterion.number, criterion.result(), criterion.text)
    };
    let tally = match criteria.iter().filter(|criterion| criterion.result() == "WAIVED").count() {
        0 => format!("{}/{} met", round.passed.len(), round.total),
        waived => format!("{}/{} met, {waived} waived", round.passed.len() - waived, round.total),
    };
    list(&mut reply, &format!("Criteria ({tally})"), criteria.iter().map(result));
    list(&mut reply, "Issues", issues(work, &steps)?);
    if is_checked {
        metrics::convergence(work, &round).inspect(|line| reply.line(line));
        let advice = match criteria.iter().find(|criterion| !criterion.is_met()) {
            None if steps.iter().all(Step::is_finished) => "CLOSE",
            _ if metrics::previous(work, &round).is_some_and(|previous| round.score(previous) < 0) => "PIVOT",
            _ => "EXECUTE for a small fix, or PIVOT if the approach is wrong",
        };
        say!(reply, "Recommendation: {advice}.");
    }
    if round.iteration >= 2 && entries::latest_review(work)?.is_none() {
        reply.line(
            "This is a repeat iteration, so argue against the result, in a fresh subagent if you can: what did the plan \
             mispredict, and what would a sceptic break? Record that with `finding \"<title>\" -m \"<concerns>\" --review \
             ready|needs-work`.",
        );
    }
    work.reply = reply;
    Ok(())
}

/// Every departure from the straight path, and what a review objects to.
pub fn issues(work: &Work, steps: &[Step]) -> Result<Vec<String>> {
    let file = work.state_file()?;
    let mut issues: Vec<String> =
        file.logged(NOTE).into_iter().map(|note| note.trim_start_matches("(iter 1): ").into()).collect();
    let proof = |step: &Step| work.record.proofs.iter().find(|(id, _)| *id == step.id).map(|(_, proof)| proof);
    let done = || steps.iter().filter(|step| step.status == Status::Done);
    let unproven = some_of(done().filter(|step| proof(step).is_none()).map(|step| &step.id));
    issues.extend((!unproven.is_empty()).then(|| format!("step {unproven}: ticked, with no check on record here")));
    let observed = some_of(
        done().filter(|step| proof(step).is_some_and(|proof| proof.starts_with("observed"))).map(|step| &step.id),
    );
    issues.extend((!observed.is_empty()).then(|| format!("step {observed}: observed, with no check run")));
    if let Some(rest) = &work.record.rest {
        let later = evidence::changed_between(work, &rest.tree, &work.tree()?)?;
        issues.extend((!later.is_empty()).then(|| format!("changed outside any step: {}", some_of(later))));
    }
    if let Some(review) = entries::latest_review(work)? {
        let lines =
            |name| review.section(name).into_iter().flat_map(|section| section.lines()).map(|line| line.text.trim());
        let is_said = |line: &&str| !line.is_empty() && *line != "(none)" && !line.contains("[NOTE]");
        issues.extend(
            ["Concerns", "Blind Spots", "Verdict"]
                .into_iter()
                .flat_map(lines)
                .filter(is_said)
                .map(|line| format!("review: {line}")),
        );
    }
    let verification = work.plan.read_or_seed(VERIFICATION)?;
    let concerns = verification.section("Concerns").into_iter().flat_map(|section| section.lines());
    issues.extend(
        concerns
            .filter(|line| !is_placeholder_line(line))
            .filter_map(|line| Some(format!("concern: {}", line.item()?.text))),
    );
    Ok(issues)
}

pub fn pivot(work: &mut Work) -> Result<()> {
    let log = work.plan.read_or_seed(DECISIONS)?;
    let entry = decisions::entries(&log).into_iter().rfind(decisions::Entry::is_pivot);
    say!(work.reply, "[PC-PIVOT] Show the user this with your directions.");
    say!(work.reply, "Why: {}", entry.and_then(|entry| entry.field("What Failed")).unwrap_or("?".into()));
    let checkpoints = checkpoint::listing(work)?;
    list(&mut work.reply, "Checkpoints", checkpoints);
    let constraints = bullets(&work.plan.read_or_seed(FINDINGS)?, findings::CONSTRAINTS);
    list(&mut work.reply, "Ghost constraints", constraints.into_iter().filter(|line| line.mentions("GHOST")));
    if let Some(momentum) = metrics::momentum(&metrics::directions(work)?) {
        say!(work.reply, "Momentum: {momentum}");
    }
    if work.iteration()? + 1 == DECOMPOSE_AT {
        let (all, first) = (metrics::totals(work, None)?.added, metrics::totals(work, Some(1))?.added);
        let advice = if all > 2 * first { ", over twice the first's: recommend `rollback cp-000`" } else { "" };
        say!(
            work.reply,
            "The next iteration is the last, and needs a decomposition into two or three sub-goals. All iterations added {all} lines{advice}."
        );
    }
    Ok(())
}
