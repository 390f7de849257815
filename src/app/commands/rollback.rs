use super::prelude::*;
use crate::engine::{baseline, rollback, strays};

const UNCOMMITTED: Flag = Flag { name: "uncommitted", value: "", help: "Only the current step's work" };

pub(super) const COMMAND: Command = Command {
    name: "rollback",
    forms: &["rollback [<checkpoint>]", "rollback --uncommitted"],
    about: "Put back what the plan changed since a checkpoint, by default the latest, and save what that removes",
    flags: &[UNCOMMITTED, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let name = if call.has(&UNCOMMITTED) {
        call.no_words().map(|()| Some(rollback::UNCOMMITTED))
    } else {
        call.optional_word()
    }?;
    let mut work = call.work()?;
    work.plan.require_iterative()?;
    if !work.finished_commit {
        work.require(&[State::Execute, State::Reflect, State::Pivot, State::Plan], "a rollback")?;
        baseline::require_own_branch(&work)?;
        strays::catch(&mut work)?;
        rollback::run(&mut work, name)?;
    }
    strays::watch(&mut work)?;
    work.conclude()
}
