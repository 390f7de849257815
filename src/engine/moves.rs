//! The guarded moves between states. Approval and the close have files of their own.

use super::metrics::{self, Round};
use super::{Outcome, Refusal, Screen, Work, approval, baseline, branch, evidence, leash};
use crate::base::text::{clip, one_line, some_of};
use crate::model::limits::Brake;
use crate::model::{self, Edit, Fact, MIN_FINDINGS, Pivot, State};
use crate::world::error::{Result, refused};

/// For scope, solutions and risks: the label, the ratings, and the one that is not enough to plan on.
const RATINGS: [(&str, [&str; 3], &str); 3] = [
    ("scope", ["shallow", "adequate", "deep"], "shallow"),
    ("solutions", ["narrow", "open", "constrained"], ""),
    ("risks", ["blind", "partial", "clear"], "blind"),
];

/// Refuses a move that the state does not allow. False where the plan is there already, and there is nothing to do.
pub fn admit(work: &Work, target: State) -> Result<bool> {
    let is_source =
        |state: &State| if target == State::Close { *state == State::Reflect } else { state.can_move_to(target) };
    let sources: Vec<State> = State::ALL.into_iter().filter(is_source).collect();
    let abandon = if target == State::Close { " (plain `close` abandons a plan)" } else { "" };
    let state = work.require(&sources, &format!("`go {}`{abandon}", target.name().to_lowercase()))?;
    if work.can().stores_state || (state, target) == (State::Reflect, State::Close) {
        return Ok(true);
    }
    approval::require(work)?;
    if state == target { Ok(false) } else { Err(work.refuse(Refusal::StateFollowsSteps(state))) }
}

pub fn to_explore(work: &mut Work, why: Option<&str>) -> Result<()> {
    if work.state()? == State::Reflect {
        Round::now(work, &evidence::criteria(work)?)?.keep(work);
    }
    work.move_to(State::Explore, why.unwrap_or("more must be known"))?;
    work.tell(Outcome::Entered(State::Explore));
    Ok(())
}

pub fn to_plan(work: &mut Work, confidence: Option<&str>, why: Option<&str>) -> Result<()> {
    match work.state()? {
        from @ State::Explore => {
            let confidence = Some(rate_exploration(work, confidence)?);
            work.log(None, Fact::Moved { from, to: State::Plan, why: why.unwrap_or("explored").into(), confidence })?;
            work.tell(Outcome::Show(Screen::Exploration));
        }
        State::Pivot => work.move_to(State::Plan, &format!("{}, after PC-PIVOT", why.unwrap_or("new direction")))?,
        _ => {
            work.move_to(State::Plan, why.unwrap_or("the user asked for changes"))?;
            let sources = work.history()?.into_iter().rev().filter_map(|event| match event.fact {
                Fact::Moved { from, .. } => Some(from),
                _ => None,
            });
            work.tell(Outcome::SentBack(sources.take_while(|from| *from == State::Plan).count()));
            return Ok(());
        }
    }
    work.tell(Outcome::Entered(State::Plan));
    Ok(())
}

/// Gives the ratings as the history has them.
fn rate_exploration(work: &Work, confidence: Option<&str>) -> Result<String> {
    let (findings, given) =
        (work.format().notes(&work.location)?.findings.len(), confidence.unwrap_or_default().to_lowercase());
    let (mut rated, mut unrated, mut too_low) = (Vec::new(), Vec::new(), Vec::new());
    for (label, ratings, lowest) in RATINGS {
        match given.split(|c: char| !c.is_alphabetic()).find(|word| ratings.contains(word)) {
            None => unrated.push((label, ratings)),
            Some(rating) if rating == lowest => too_low.push((label, lowest)),
            Some(rating) => rated.push(format!("{label}={rating}")),
        }
    }
    if findings < MIN_FINDINGS || rated.len() < RATINGS.len() {
        return Err(work.refuse(Refusal::CannotLeaveExplore { findings, unrated, too_low }));
    }
    Ok(rated.join(", "))
}

/// From REFLECT: back to the steps that are left, or to a small fix.
pub fn to_execute(work: &mut Work, why: Option<&str>) -> Result<()> {
    if work.state()? == State::Plan {
        return Err(work.refuse(Refusal::ApprovalLeadsOn));
    }
    approval::require(work)?;
    branch::require_own(work)?;
    if let Some(brake) = leash::brake(work, None)?.filter(|brake| *brake != Brake::Leash) {
        return Err(work.refuse(Refusal::Brake(brake)));
    }
    let open = work.current_step()?;
    if why.is_none() && open.is_none() {
        return Err(refused("every step is done, so say what is to be fixed", "Add -m \"<the fix>\"."));
    }
    let title = one_line(why.unwrap_or("back to the open steps"));
    work.move_to(State::Execute, &title)?;
    match open {
        Some(step) => work.offer(Edit::SetStatus { ids: &[step.id], status: model::Status::InProgress, note: "" })?,
        None => work.apply(Edit::AddFix { title: &title }, "a fix")?,
    };
    baseline::start_tracking(work)
}

pub fn to_reflect(work: &mut Work, why: Option<&str>) -> Result<()> {
    let open = some_of(model::step::open(&work.plan()?.steps).map(|step| &step.id));
    let reason = match why {
        Some(why) => why,
        None if open.is_empty() => "every step is done",
        None if leash::brake(work, None)?.is_some() => "stopped by the leash or a brake",
        None => {
            return Err(refused(
                format!("step {open} is not done"),
                "Finish the steps, or say why you stop with -m \"<why>\".",
            ));
        }
    };
    let uncommitted = baseline::suspend_tracking(work)?;
    if open.is_empty() && !uncommitted.is_empty() {
        work.note(&format!("changed after the last step, and in no commit: {}", some_of(&uncommitted)))?;
    }
    work.move_to(State::Reflect, reason)?;
    evidence::write_results(work, false)?;
    work.outcomes.extend([Outcome::Entered(State::Reflect), Outcome::Show(Screen::Reflection)]);
    work.outcomes.extend(open.is_empty().then_some(Outcome::Show(Screen::Strategy)));
    Ok(())
}

pub fn to_pivot(work: &mut Work, pivot: Pivot) -> Result<()> {
    let (iteration, criteria) = (work.iteration()?, evidence::criteria(work)?);
    let round = Round::now(work, &criteria)?;
    let failed = criteria.iter().filter(|it| it.has_failed()).map(|it| format!("criterion {} failed", it.number));
    let symptoms = some_of(failed.chain(work.current_step()?.map(|step| format!("step {} was not finished", step.id))));
    let mut directions = metrics::directions(work)?;
    directions.push(pivot.direction.map(|direction| one_line(direction).to_lowercase()));
    let so_far: Vec<&str> = directions.iter().map(|direction| direction.as_deref().unwrap_or("unstated")).collect();
    let pivot = Pivot {
        context: format!("Iteration {iteration} met {} of {} criteria. {symptoms}", round.passed.len(), round.total),
        totals: metrics::totals(work, Some(iteration))?,
        momentum: metrics::momentum(&directions).map(|momentum| (so_far.join(", "), momentum)),
        ..pivot
    };
    let id = work.apply(Edit::AddPivot(&pivot), "a pivot")?.id;
    round.keep(work);
    work.move_to(State::Pivot, &format!("{}: {}", id.as_deref().unwrap_or("pivot"), clip(pivot.why, 200)))?;
    work.outcomes.extend([Outcome::DecisionAdded(id), Outcome::Entered(State::Pivot), Outcome::Show(Screen::Pivot)]);
    Ok(())
}
