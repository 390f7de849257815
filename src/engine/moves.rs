//! The guarded moves between states. Approval and the close have files of their own.

use super::metrics::{self, DIRECTION, Round};
use super::{Work, approval, baseline, contracts, entries, evidence, failure, next};
use crate::app::reply::say;
use crate::base::text::{clip, one_line, some_of};
use crate::formats::iterative::decisions::{ASSESSMENT, TRADE_OFF};
use crate::formats::iterative::{FINDINGS, findings, plan};
use crate::knowledge::memory::{compress_changelog, compress_decisions};
use crate::model::limits::Brake;
use crate::model::{State, Status, Step};
use crate::world::error::{Result, refused};

/// For scope, solutions and risks: the label, the ratings, and the one that is not enough to plan on.
const RATINGS: [(&str, [&str; 3], &str); 3] = [
    ("scope", ["shallow", "adequate", "deep"], "shallow"),
    ("solutions", ["narrow", "open", "constrained"], ""),
    ("risks", ["blind", "partial", "clear"], "blind"),
];
/// After this many rejections the trouble is probably the scope.
const REJECTIONS: usize = 3;

pub fn require_legal(work: &Work, target: State) -> Result<()> {
    let is_source =
        |state: &State| if target == State::Close { *state == State::Reflect } else { state.can_move_to(target) };
    let sources: Vec<State> = State::ALL.into_iter().filter(is_source).collect();
    let abandon = if target == State::Close { " (plain `close` abandons a plan)" } else { "" };
    work.require(&sources, &format!("`go {}`{abandon}", target.name().to_lowercase())).map(drop)
}

pub fn to_explore(work: &mut Work, why: Option<&str>) -> Result<()> {
    if work.state()? == State::Reflect {
        Round::now(work, &evidence::criteria(work)?)?.keep(work);
    }
    work.move_to(State::Explore, why.unwrap_or("more must be known"), "")?;
    work.announce(State::Explore);
    Ok(())
}

pub fn to_plan(work: &mut Work, confidence: Option<&str>, why: Option<&str>) -> Result<()> {
    match work.state()? {
        State::Explore => {
            let confidence = guard_exploration(work, confidence)?;
            work.move_to(State::Plan, why.unwrap_or("explored"), &format!("\n  - confidence: {confidence}"))?;
            contracts::explore(work, &confidence)?;
        }
        State::Pivot => {
            work.move_to(State::Plan, &format!("{}, after PC-PIVOT", why.unwrap_or("new direction")), "")?
        }
        _ => {
            work.move_to(State::Plan, why.unwrap_or("the user asked for changes"), "")?;
            let file = work.state_file()?;
            let rejections =
                file.transitions().iter().rev().take_while(|last| last.is(State::Plan, State::Plan)).count();
            if rejections >= REJECTIONS {
                say!(
                    work.reply,
                    "The plan has been sent back {rejections} times. Ask the user whether the scope is right."
                );
            }
            say!(work.reply, "Revise plan.md, and show it again with `report`.");
            return Ok(());
        }
    }
    compress_decisions::compress(&work.plan, compress_decisions::THRESHOLD)?;
    compress_changelog::compress(&work.plan, compress_changelog::THRESHOLD)?;
    work.announce(State::Plan);
    crate::knowledge::recall::unasked::for_plan(work)
}

/// Returns the ratings as the history has them.
fn guard_exploration(work: &Work, confidence: Option<&str>) -> Result<String> {
    let mut missing = Vec::new();
    let count = findings::indexed(&work.plan.read_or_seed(FINDINGS)?).len();
    if count < findings::MINIMUM {
        let command = work.command("finding \"<title>\" -m \"<text>\"");
        missing.push(format!("it has {count} of the {} findings that planning needs: {command}", findings::MINIMUM));
    }
    let given = confidence.unwrap_or_default().to_lowercase();
    let mut rated = Vec::new();
    for (label, ratings, too_low) in RATINGS {
        match given.split(|c: char| !c.is_alphabetic()).find(|word| ratings.contains(word)) {
            None => missing.push(format!("--confidence has no rating of {label}: {}", ratings.join(", "))),
            Some(rating) if rating == too_low => {
                missing.push(format!("{label} is rated {rating}: explore until it is not"))
            }
            Some(rating) => rated.push(format!("{label}={rating}")),
        }
    }
    if missing.is_empty() {
        return Ok(rated.join(", "));
    }
    let hint = format!("Then run {}, with your own ratings.", work.command("go plan --confidence deep,open,clear"));
    Err(refused(format!("the plan cannot leave EXPLORE yet:\n- {}", missing.join("\n- ")), hint))
}

/// From REFLECT: back to the steps that are left, or to a sub-step for a small fix.
pub fn to_execute(work: &mut Work, why: Option<&str>) -> Result<()> {
    if work.state()? == State::Plan {
        return Err(refused(
            "only the user's approval leads from PLAN to EXECUTE",
            next::of(work)?.text(&work.project),
        ));
    }
    approval::require(work)?;
    baseline::require_own_branch(work)?;
    if work.state_file()?.counts().brake().is_some_and(|brake| brake != Brake::Leash) {
        failure::require_no_brake(work)?;
    }
    let steps = work.steps()?;
    let has_open_step = !steps.iter().all(Step::is_finished);
    let title = match why {
        None if !has_open_step => {
            return Err(refused("every step is done, so say what is to be fixed", "Add -m \"<the fix>\"."));
        }
        why => one_line(why.unwrap_or("back to the open steps")),
    };
    work.move_to(State::Execute, &title, "")?;
    work.update_steps(|steps| {
        if !has_open_step {
            let parent = steps.iter().rfind(|step| !step.id.contains('.')).map_or("0".into(), |step| step.id.clone());
            let id = format!("{parent}.{}", steps.iter().filter(|step| step.id.contains('.')).count() + 1);
            steps.push(Step {
                id,
                title,
                status: Status::InProgress,
                deps: Vec::new(),
                risk: None,
                irreversible: false,
                line: 0,
            });
        }
    })?;
    baseline::take_up(work)
}

pub fn to_reflect(work: &mut Work, why: Option<&str>) -> Result<()> {
    let open = some_of(work.steps()?.iter().filter(|step| !step.is_finished()).map(|step| &step.id));
    let reason = match why {
        Some(why) => why,
        None if open.is_empty() => "every step is done",
        None if work.state_file()?.counts().brake().is_some() => "stopped by the leash or a brake",
        None => {
            return Err(refused(
                format!("step {open} is not done"),
                "Finish the steps, or say why you stop with -m \"<why>\".",
            ));
        }
    };
    let uncommitted = baseline::put_down(work)?;
    if open.is_empty() && !uncommitted.is_empty() {
        work.note(&format!("changed after the last step, and in no commit: {}", some_of(&uncommitted)))?;
    }
    work.move_to(State::Reflect, reason, "")?;
    super::verification_file::refresh(work, false)?;
    work.announce(State::Reflect);
    contracts::reflect(work)?;
    if let Some(strategy) = work.plan_file()?.section(plan::STRATEGY).filter(|_| open.is_empty()) {
        say!(work.reply, "The plan's checks:\n{}", clip(&strategy.body().replace("\r\n", "\n"), 1200));
    }
    Ok(())
}

pub struct Pivot<'a> {
    pub why: &'a str,
    pub learned: Option<&'a str>,
    pub cause: Option<&'a str>,
    pub direction: Option<&'a str>,
}

pub fn to_pivot(work: &mut Work, pivot: &Pivot) -> Result<()> {
    let iteration = work.iteration()?;
    let criteria = evidence::criteria(work)?;
    let round = Round::now(work, &criteria)?;
    let totals = metrics::totals(work, Some(iteration))?;
    let failed = criteria
        .iter()
        .filter(|criterion| criterion.has_failed())
        .map(|criterion| format!("criterion {} failed", criterion.number));
    let step = work.current_step()?;
    let stuck = step.iter().map(|step| format!("step {} was not finished", step.id));
    let symptoms = some_of(failed.chain(stuck));
    let stated = |text: Option<&str>| text.unwrap_or("Not stated.").to_string();
    let mut fields = vec![
        (
            "Context",
            format!("Iteration {iteration} met {} of {} criteria. {symptoms}", round.passed.len(), round.total),
        ),
        ("What Failed", pivot.why.into()),
        ("What Was Learned", stated(pivot.learned)),
        ("Root Cause Analysis", stated(pivot.cause)),
        (
            ASSESSMENT,
            format!(
                "The attempt added {} lines and {} files, and removed {} lines.",
                totals.added,
                totals.created.len(),
                totals.removed
            ),
        ),
        ("Decision", format!("Give up the approach of iteration {iteration}: {}", pivot.why)),
        (TRADE_OFF, "A fresh approach **at the cost of** the work on this one".into()),
    ];
    let mut directions = metrics::directions(work)?;
    directions.push(pivot.direction.map(|direction| one_line(direction).to_lowercase()));
    fields.extend(pivot.direction.map(|direction| (DIRECTION, direction.into())));
    if let Some(momentum) = metrics::momentum(&directions) {
        let history: Vec<&str> =
            directions.iter().map(|direction| direction.as_deref().unwrap_or("unstated")).collect();
        fields.extend([("Direction History", history.join(", ")), ("Momentum", momentum)]);
    }
    let id = entries::add_decisions(work, &[("REFLECT → PIVOT", fields)])?;
    round.keep(work);
    work.edit_state(|file, edit| {
        file.reset_attempts(edit);
    })?;
    work.move_to(State::Pivot, &format!("{id}: {}", clip(pivot.why, 200)), "")?;
    say!(work.reply, "Logged {id}.");
    work.announce(State::Pivot);
    contracts::pivot(work)
}
