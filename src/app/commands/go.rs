use super::prelude::*;
use crate::app::prefetch;
use crate::engine::{closing, forbidden_edits, lifecycle, moves};
use crate::model::Pivot;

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
    effect: Effect::Advances,
    exceptions: &[("close", Effect::Ends)],
    has_verbs: true,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let word = call.word("the state")?;
    let target = State::from_word(word).filter(|state| State::ALL.contains(state));
    let target = target.ok_or_else(|| call.misuse(&format!("\"{word}\" is not a state")))?;
    let (why, mut work) = (call.value(&MESSAGE), call.work()?);
    if !moves::admit(&work, target)? {
        return render::conclude(work, Reply::default());
    }
    if target == State::Close {
        prefetch::for_close(&work);
        lifecycle::prune(&work.project)?;
    }
    forbidden_edits::record(&mut work)?;
    match target {
        State::Explore => moves::to_explore(&mut work, why)?,
        State::Plan => moves::to_plan(&mut work, call.value(&CONFIDENCE), why)?,
        State::Execute => moves::to_execute(&mut work, why)?,
        State::Reflect => moves::to_reflect(&mut work, why)?,
        State::Pivot => {
            let why = why.ok_or_else(|| call.misuse("a pivot says what failed, and -m is missing"))?;
            let (learned, cause, direction) = (call.value(&LEARNED), call.value(&CAUSE), call.value(&DIRECTION));
            moves::to_pivot(&mut work, Pivot { why, learned, cause, direction, ..Pivot::default() })?;
        }
        _ => {
            closing::close(&mut work, why, call.value(&ACCEPT))?;
            return render::outcomes(&mut work);
        }
    }
    forbidden_edits::watch(&mut work)?;
    render::conclude(work, Reply::default())
}
