//! Each refusal, with its cause and the way on.

use super::{command, next, shown};
use crate::base::text::{clip, some_of};
use crate::engine::{ApprovalGap, CloseObstacle, Refusal, Work, approval};
use crate::model::limits::{Brake, ITERATION_CAP, ROUND_CAP};
use crate::model::{self, Approval, Criterion, MIN_FINDINGS, Verdict};
use crate::world::error::{Result, Stop, refused};

const OBSTACLES_SHOWN: usize = 20;
const CHANGES_SHOWN: usize = 12;

pub fn explain(work: &Work, refusal: Refusal) -> Result<Stop> {
    let next = || Ok(next::of(work)?.text());
    let (name, file) = (&work.location.name, shown(work, &work.location.file));
    let (message, hint): (String, String) = match refusal {
        Refusal::Paused => ("the plan is paused".into(), next()?),
        Refusal::Closed => (format!("{name} is closed"), "Start another with `new`.".into()),
        Refusal::WrongState { state, act, allowed } => {
            let names: Vec<&str> = allowed.iter().map(|state| state.name()).collect();
            (format!("the plan is in {state}, and {act} belongs to {}", names.join(" or ")), next()?)
        }
        Refusal::StateFollowsSteps(state) => (
            format!("the plan is in {state}, which follows from its steps ({})", model::tally(&work.plan()?.steps)),
            next()?,
        ),
        Refusal::Unsupported(what) => (
            format!("{name} has the {} format, which has no place for {what}", work.location.info().name),
            format!(
                "Edit {} by hand, or make a plan of another format with `promote` or `import`.",
                shown(work, &work.location.file)
            ),
        ),
        Refusal::CannotLeaveExplore { findings, unrated, too_low } => {
            let too_few = format!(
                "it has {findings} of the {MIN_FINDINGS} findings that planning needs: {}",
                command(work, next::ADD_FINDING)
            );
            let mut missing = Vec::from_iter((findings < MIN_FINDINGS).then_some(too_few));
            missing.extend(
                unrated
                    .iter()
                    .map(|(label, ratings)| format!("--confidence has no rating of {label}: {}", ratings.join(", "))),
            );
            missing.extend(
                too_low.iter().map(|(label, rating)| format!("{label} is rated {rating}: explore until it is not")),
            );
            (
                format!("the plan cannot leave EXPLORE yet:\n- {}", missing.join("\n- ")),
                format!("Then run {}, with your own ratings.", command(work, "go plan --confidence deep,open,clear")),
            )
        }
        Refusal::CannotApprove(gaps) => {
            let gap = |gap| match gap {
                ApprovalGap::InPlan(text) => text,
                ApprovalGap::Decision(missing) => {
                    format!("{}: {}", next::decision(missing).0, command(work, next::decision(missing).1))
                }
                ApprovalGap::Findings => {
                    format!("it rests on fewer than three findings: {}", command(work, next::ADD_FINDING))
                }
            };
            let gaps: Vec<String> = gaps.into_iter().map(gap).collect();
            (
                format!("{file} cannot be approved yet:\n- {}", gaps.join("\n- ")),
                "Supply these, show the user the plan, and approve after their yes.".into(),
            )
        }
        Refusal::NotApproved => {
            (lack_of_approval(work)?, format!("Show the user, and after their yes run {}.", command(work, "approve")))
        }
        Refusal::ApprovalLeadsOn => ("only the user's approval leads from PLAN to EXECUTE".into(), next()?),
        Refusal::Brake(it @ Brake::Leash) => (brake(it), next()?),
        Refusal::Brake(it @ Brake::Iterations) => (
            brake(it),
            format!("Agree smaller goals with the user, {} this plan, and start one for each.", command(work, "close")),
        ),
        Refusal::Brake(it @ Brake::Rounds) => (
            brake(it),
            format!("End it with `go close` or {}, and start a plan for what is left.", command(work, "close")),
        ),
        Refusal::StepLeashed(id) => {
            let retry = command(work, &format!("step start {id} --retry -m \"<the user's words>\""));
            (brake(Brake::Leash), format!("Ask the user how to go on. If they want another try, run {retry}."))
        }
        Refusal::WhoseFiles { step, files, to_start } => (
            format!(
                "{} may be the work of step {step}, or of another step",
                some_of(files)
            ),
            format!(
                "Add `--also <path> -m \"<why>\"` for each that is its work. If none is, run {} first.",
                command(work, &format!("step start {to_start}"))
            ),
        ),
        Refusal::Unlisted { step, files } => (
format!("the plan does not list {}, which changed during step {step}", some_of(files)),
"Repeat the command with `--also <path> -m \"<why>\"` for the step's work, and `--leave <path>` for the rest. Each takes a folder too.".into(),
),
Refusal::CheckNotApproved(check) => (
format!("the plan's check {} has not been approved on this machine", crate::base::markdown::inline_code(&clip(&check, 300))),
format!("Give it after `--`, or show the user the plan and after their yes run {}.", command(work, "approve")),
),
Refusal::NeedsConsent(id) => {
            let consent = command(work, &format!("step start {id} --consent \"<the user's words>\""));
            (
                format!("step {id} is IRREVERSIBLE, and needs the user's consent"),
                format!(
                    "Tell the user what cannot be undone and how you would recover. After their yes, run {consent}."
                ),
            )
        }
        Refusal::NoStepReady => {
            (if work.plan()?.is_finished() { "every step is done" } else { "no step is ready" }.into(), next()?)
        }
        Refusal::StepFinished(id) => {
            (format!("step {id} is finished already"), format!("See {}.", command(work, "next")))
        }
        Refusal::WrongBranch { own, current } => (
            format!("the plan belongs to branch {own}, and this is {current}"),
            format!("Switch back, or adopt the plan here with {}.", command(work, "resume --here")),
        ),
        Refusal::CannotClose(obstacles) => {
            let mut lines = obstacles
                .iter()
                .take(OBSTACLES_SHOWN)
                .map(|it| close_obstacle(work, it))
                .collect::<Result<Vec<_>>>()?;
            lines
                .extend((obstacles.len() > lines.len()).then(|| format!("and {} more", obstacles.len() - lines.len())));
            (
                format!("the plan cannot close yet:\n- {}", lines.join("\n- ")),
                format!(
                    "If a criterion cannot be checked, the user may waive it: {}.",
                    command(work, "verify <n> --waive \"<their reason>\"")
                ),
            )
        }
    };
    Ok(refused(message, hint))
}

pub fn brake(brake: Brake) -> String {
    match brake {
        Brake::Leash => "the leash holds: two fixes have failed".into(),
        Brake::Iterations => format!("iteration {ITERATION_CAP} may not run: five iterations have not met the goal"),
        Brake::Rounds => format!("the plan has had {ROUND_CAP} rounds of EXECUTE and REFLECT"),
    }
}

pub fn lack_of_approval(work: &Work) -> Result<String> {
    let file = shown(work, &work.location.file);
    Ok(match approval::standing(work)? {
        Approval::Void => {
            format!("{file} has changed since it was approved{}", changed_lines(&approval::changes(work)?))
        }
        _ if work.plan()?.is_unattended => format!("{file} runs unattended, and has not been approved"),
        _ => "no approval of this plan is on record".into(),
    })
}

/// The first few, each on a new line.
pub fn changed_lines(changes: &[String]) -> String {
    let lines = changes.iter().take(CHANGES_SHOWN).map(|line| format!("\n  {} {}", &line[..1], clip(&line[1..], 160)));
    lines
        .chain(
            (changes.len() > CHANGES_SHOWN).then(|| format!("\n  … and {} more lines", changes.len() - CHANGES_SHOWN)),
        )
        .collect()
}

/// Why a criterion does not count as met.
pub fn unmet(criterion: &Criterion) -> String {
    let cause = match criterion.verdict() {
        Verdict::Stale => format!("has stale evidence: {} changed since", some_of(&criterion.changed)),
        Verdict::Fail => "failed its check".into(),
        _ => "has not been checked".into(),
    };
    format!("criterion {} {cause}", criterion.number)
}

fn close_obstacle(work: &Work, obstacle: &CloseObstacle) -> Result<String> {
    Ok(match obstacle {
        CloseObstacle::NotApproved => {
            format!("{}\n  After the user's yes: {}", lack_of_approval(work)?, command(work, "approve"))
        }
        CloseObstacle::OpenSteps(ids) => {
            format!("step {} is not done: `go execute`, then `step done` or `step skip`", some_of(ids))
        }
        CloseObstacle::NoCriterion => "the plan has no success criterion".into(),
        CloseObstacle::Unmet(criterion) if criterion.has_failed() => {
            format!("{}: `{}`", unmet(criterion), next::fix_command(work))
        }
        CloseObstacle::Unmet(criterion) => {
            let check = next::with_check(work, crate::engine::planned::in_text(&criterion.text))?;
            format!("{}: `verify {}{check}`", unmet(criterion), criterion.number)
        }
        CloseObstacle::Objection(text) => format!("{text} (mend it, or give the user's reason as --accept \"<why>\")"),
    })
}
