use super::prelude::*;
use crate::engine::{forbidden_edits, rollback};

const UNCOMMITTED: Flag = Flag { name: "uncommitted", value: "", help: "Only the current step's work" };

pub(super) const COMMAND: Command = Command {
    name: "rollback",
    forms: &["rollback [<checkpoint>]", "rollback --uncommitted"],
    about: "Put back what the plan changed since a checkpoint, by default the latest, and save what that removes",
    flags: &[UNCOMMITTED, PLAN],
    effect: Effect::Advances,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let name = if call.has(&UNCOMMITTED) {
        call.no_words().map(|()| Some(rollback::UNCOMMITTED))
    } else {
        call.optional_word()
    }?;
    let mut work = call.work()?;
    if !work.finished_commit {
        rollback::run(&mut work, name)?;
    }
    forbidden_edits::watch(&mut work)?;
    render::conclude(work, Reply::default())
}
