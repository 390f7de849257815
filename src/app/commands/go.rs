use super::prelude::*;
use crate::engine::moves::Pivot;
use crate::engine::{closing, moves, strays};

const CONFIDENCE: Flag = Flag {
    name: "confidence",
    value: "<a,b,c>",
    help: "To plan: scope (shallow, adequate, deep), solutions (narrow, open, constrained), risks (blind, partial, clear)",
};
const LEARNED: Flag = Flag { name: "learned", value: "<text>", help: "To pivot: what the failure taught" };
const CAUSE: Flag = Flag { name: "cause", value: "<text>", help: "To pivot: the root cause" };
const DIRECTION: Flag =
    Flag { name: "direction", value: "<word>", help: "To pivot: where it heads, such as simplify; gives the momentum" };
const ACCEPT: Flag = Flag {
    name: "accept",
    value: "<why>",
    help: "To close: the user's reason to overrule a review, a blocker or a validator error",
};

pub(super) const COMMAND: Command = Command {
    name: "go",
    forms: &["go plan --confidence deep,open,clear", "go explore|execute|reflect|pivot|plan|close [-m \"<why>\"]"],
    about: "Move to another state, if its guard allows",
    flags: &[MESSAGE, CONFIDENCE, LEARNED, CAUSE, DIRECTION, ACCEPT, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let word = call.word("the state")?;
    let target = State::from_word(word).filter(|state| State::ALL.contains(state));
    let target = target.ok_or_else(|| call.misuse(&format!("\"{word}\" is not a state")))?;
    let why = call.value(&MESSAGE);
    let mut work = call.work()?;
    if target == State::Close {
        crate::engine::lifecycle::prune(&work.project)?;
    }
    if !work.is_iterative() {
        return without_states(work, target, why);
    }
    moves::require_legal(&work, target)?;
    strays::catch(&mut work)?;
    match target {
        State::Explore => moves::to_explore(&mut work, why)?,
        State::Plan => moves::to_plan(&mut work, call.value(&CONFIDENCE), why)?,
        State::Execute => moves::to_execute(&mut work, why)?,
        State::Reflect => moves::to_reflect(&mut work, why)?,
        State::Pivot => {
            let why = why.ok_or_else(|| call.misuse("a pivot says what failed, and -m is missing"))?;
            let (learned, cause, direction) = (call.value(&LEARNED), call.value(&CAUSE), call.value(&DIRECTION));
            moves::to_pivot(&mut work, &Pivot { why, learned, cause, direction })?;
        }
        _ => {
            closing::close(&mut work, why, call.value(&ACCEPT))?;
            work.reply.data["state"] = State::Close.name().into();
            return work.close();
        }
    }
    strays::watch(&mut work)?;
    work.conclude()
}

/// The state of any other plan follows from its steps, so only closing is a move.
fn without_states(mut work: Work, target: State, why: Option<&str>) -> Result<Reply> {
    let state = work.require(&[], "a move")?;
    work.view().require_approval(&work)?;
    if target == State::Close && state == State::Reflect {
        work.model().close(&mut work, why)?;
        work.reply.data["state"] = State::Close.name().into();
        return Ok(work.reply);
    } else if target == state {
        return work.conclude();
    }
    let message =
        format!("the plan is in {state}, which follows from its steps ({})", crate::model::tally(&work.steps()?));
    Err(refused(message, crate::engine::next::of(&work)?.text(&work.project)))
}
