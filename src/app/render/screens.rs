//! The presentation contracts: what the user is shown before each decision.

use super::{commit_setting, shown};
use crate::app::reply::{Reply, say};
use crate::base::text::{Loose, clip, cut, some_of};
use crate::engine::metrics::{self, Round};
use crate::engine::{
    Refusal, Screen, Work, approval, checkpoint, evidence, forbidden_edits, leash, next, notes, settings,
};
use crate::model::limits::DECOMPOSE_AT;
use crate::model::{Criterion, Method, NextAction, State, Status, Step, Verdict, section};
use crate::world::error::Result;

/// The one that `report` prints now.
pub fn for_state(work: &Work) -> Result<Screen> {
    if let NextAction::AskPastLeash(step) = next::in_plan(work)? {
        return Ok(Screen::Leash(step));
    }
    Ok(match work.state()? {
        _ if !work.can().changes_project => return Err(work.refuse(Refusal::Unsupported("a report"))),
        State::Explore => Screen::Exploration,
        State::Plan => Screen::Approval,
        State::Execute if work.can().stores_state => Screen::Approval,
        State::Pivot => Screen::Pivot,
        _ => Screen::Reflection,
    })
}

pub fn show(work: &Work, screen: &Screen, reply: &mut Reply) -> Result<()> {
    match screen {
        Screen::Exploration => exploration(work, reply),
        Screen::Approval => plan(work, reply),
        Screen::Leash(step) => past_leash(work, step, reply),
        Screen::Reflection => reflection(work, reply),
        Screen::Strategy => {
            let strategy = work.plan()?.section_text(section::STRATEGY);
            reply
                .text
                .extend((!strategy.is_empty()).then(|| format!("The plan's checks:\n{}\n", clip(&strategy, 1200))));
            Ok(())
        }
        Screen::Pivot => pivot(work, reply),
    }
}

fn list(reply: &mut Reply, title: &str, items: impl IntoIterator<Item = String>) {
    let lines: String = items.into_iter().map(|item| format!("\n- {item}")).collect();
    say!(reply, "{title}:{}", if lines.is_empty() { " none." } else { &lines });
}

fn exploration(work: &Work, reply: &mut Reply) -> Result<()> {
    let notes = work.format().notes(&work.location)?;
    list(reply, "[PC-EXPLORE] Tell the user, with a few words on what it adds up to. Findings", notes.findings);
    list(reply, "Constraints", notes.constraints);
    say!(reply, "Confidence: {}", notes.confidence.as_deref().unwrap_or("not rated yet"));
    Ok(())
}

fn plan(work: &Work, reply: &mut Reply) -> Result<()> {
    let (plan, gaps) = (work.plan()?, work.format().gaps(&work.location)?);
    if !gaps.is_empty() {
        list(reply, &format!("{} is not ready", crate::base::path::name(&work.location.file)), gaps);
        return Ok(());
    }
    // A section is shown as it is written. Without one, the model's own lines stand in.
    let written_or = |name, lines: Vec<String>| {
        Some(plan.section_text(name)).filter(|text| !text.is_empty()).unwrap_or(lines.join("\n"))
    };
    let numbered = |(number, text): (&dyn std::fmt::Display, &String)| format!("{number}. {text}");
    let approach = work.format().notes(&work.location)?.decisions.into_iter().rfind(|decision| !decision.is_pivot);
    let parts = [
        ("Goal: ", written_or(section::GOAL, Vec::from_iter(plan.goal.clone()))),
        ("Problem: ", clip(&plan.section_text(section::PROBLEM), 1000)),
        ("Approach: ", clip(&approach.and_then(|it| it.trade_off).unwrap_or_default().replace("**", ""), 500)),
        (
            "Steps:\n",
            written_or(section::STEPS, plan.steps.iter().map(|step| numbered((&step.id, &step.title))).collect()),
        ),
        (
            "Success criteria:\n",
            written_or(
                section::CRITERIA,
                plan.criteria.iter().zip(1..).map(|(text, number)| numbered((&number, text))).collect(),
            ),
        ),
        ("Files: ", some_of(&plan.files)),
        ("Note: ", forbidden_edits::find(work)?.map(|found| format!("{found}.")).unwrap_or_default()),
        ("Assumptions:\n", clip(&plan.section_text(section::ASSUMPTIONS), 1000)),
        ("Failure Modes:\n", clip(&plan.section_text(section::FAILURE_MODES), 1000)),
    ];
    let is_asked = work.can().stores_state || approval::standing(work)?.is_lacking();
    say!(reply, "[PC-PLAN] Show the user this{}.", if is_asked { ", and ask whether they approve" } else { "" });
    parts.iter().filter(|(_, text)| !text.is_empty()).for_each(|(lead, text)| say!(reply, "{lead}{text}"));
    let commits =
        if work.can().commits_steps { commit_setting(settings::commits(&work.project)?) + " " } else { String::new() };
    say!(reply, "{commits}The whole plan is {}.", shown(work, &work.location.file));
    Ok(())
}

fn checkpoints(work: &Work, reply: &mut Reply) -> Result<()> {
    let line = |it: checkpoint::Listed| {
        format!("{} (commit {}): {}", it.name, cut(it.head.as_deref().unwrap_or("none"), 7), it.why)
    };
    list(reply, "Checkpoints", checkpoint::all(work)?.into_iter().map(line));
    Ok(())
}

fn past_leash(work: &Work, step: &Step, reply: &mut Reply) -> Result<()> {
    let rethink = if work.can().stores_state { "pivot" } else { "revise" };
    say!(
        reply,
        "[PC-EXECUTE-LEASH] Two fixes have failed. Show the user this with the likely cause, and ask: continue, {rethink} or roll back?"
    );
    say!(reply, "Step {}: {}", step.id, step.title);
    list(reply, "Tried", leash::tried(work, &step.id)?);
    checkpoints(work, reply)
}

fn reflection(work: &Work, reply: &mut Reply) -> Result<()> {
    let (plan, criteria, proofs) = (work.plan()?, evidence::criteria(work)?, work.proofs()?);
    let round = Round::now(work, &criteria)?;
    let is_checked = criteria.iter().all(Criterion::is_checked) && work.state()? != State::Execute;
    say!(reply, "[PC-REFLECT] {}", if is_checked { "Show the user this, and ask how to go on." } else { "So far:" });
    let describe = |step: &Step| {
        let remark = match proofs.get(&step.id) {
            _ if step.status == Status::Skipped => " (skipped)".into(),
            // With no criteria, the steps' own checks are all the proof that there is.
            Some(proof) if criteria.is_empty() => format!(" ({proof})"),
            _ => String::new(),
        };
        format!("{}. {}{remark}", step.id, step.title)
    };
    list(reply, "Completed", plan.steps.iter().filter(|step| step.is_finished()).map(describe));
    list(reply, "Remaining", plan.steps.iter().filter(|step| !step.is_finished()).map(describe));
    let tally = match criteria.iter().filter(|criterion| criterion.verdict() == Verdict::Waived).count() {
        _ if criteria.is_empty() => String::new(),
        0 => format!(" ({}/{} met)", round.passed.len(), round.total),
        waived => format!(" ({}/{} met, {waived} waived)", round.passed.len() - waived, round.total),
    };
    list(reply, &format!("Criteria{tally}"), criteria.iter().map(result));
    list(reply, "Issues", notes::issues(work)?);
    if is_checked {
        metrics::convergence(work, &round).inspect(|line| reply.line(line));
        let advice = match metrics::recommendation(work, &round) {
            State::Close if criteria.iter().flat_map(|it| &it.evidence).any(|it| it.is_substitute) => {
                "run the plan's own checks, with `verify all`"
            }
            State::Close if plan.is_finished() => "CLOSE",
            State::Pivot => "PIVOT",
            _ if work.can().stores_state => "EXECUTE for a small fix, or PIVOT if the approach is wrong",
            _ => "add a step for the fix",
        };
        reply.text.extend(
            (work.state()? != State::Close || work.can().stores_state).then(|| format!("Recommendation: {advice}.\n")),
        );
    }
    if round.iteration >= 2 && !work.format().critique(&work.location)?.is_reviewed {
        reply.line(
"This is a repeat iteration, so argue against the result, in a fresh subagent if you can: what did the plan \
             mispredict, and what would a sceptic break? Record that with `finding \"<title>\" -m \"<concerns>\" --review \
             ready|needs-work`.",
);
    }
    Ok(())
}

fn result(criterion: &Criterion) -> String {
    let how = criterion.evidence.as_ref().map(|it| match it.method {
        Method::Run => format!(" — `{}`: {}{}", clip(&it.how, 200), it.ending, if it.flaky { ", flaky" } else { "" }),
        Method::Observed => format!(" — observed, not run: {}", it.how),
        Method::Waived => format!(" — {}", it.how),
    });
    let label = if criterion.evidence.as_ref().is_some_and(|it| it.is_substitute) {
        " (a substitute for its check)"
    } else {
        ""
    };
    format!(
        "{}. {}{label}: {}{}",
        criterion.number,
        criterion.verdict().name(),
        criterion.text,
        how.unwrap_or_default()
    )
}

fn pivot(work: &Work, reply: &mut Reply) -> Result<()> {
    let notes = work.format().notes(&work.location)?;
    let why = notes.decisions.iter().rfind(|decision| decision.is_pivot).and_then(|pivot| pivot.what_failed.as_deref());
    say!(reply, "[PC-PIVOT] Show the user this with your directions.\nWhy: {}", why.unwrap_or("?"));
    checkpoints(work, reply)?;
    list(reply, "Ghost constraints", notes.constraints.into_iter().filter(|line| line.mentions("GHOST")));
    metrics::momentum(&metrics::directions(work)?).inspect(|momentum| say!(reply, "Momentum: {momentum}"));
    if work.iteration()? + 1 == DECOMPOSE_AT {
        let (all, first) = (metrics::totals(work, None)?.added, metrics::totals(work, Some(1))?.added);
        let advice = if all > 2 * first { ", over twice the first's: recommend `rollback cp-000`" } else { "" };
        say!(
            reply,
            "The next iteration is the last, and needs a decomposition into two or three sub-goals. All iterations added {all} lines{advice}."
        );
    }
    Ok(())
}
