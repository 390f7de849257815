use super::prelude::*;
use crate::engine::baseline;

pub(super) const COMMAND: Command = Command {
    name: "pause",
    forms: &["pause"],
    about: "Set the plan aside; what is edited until `resume` is the user's own",
    flags: &[PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let mut work = call.work()?;
    baseline::pause(&mut work)?;
    say!(work.reply, "Paused. Edits made from now on are the user's own, and no step will commit them.");
    work.conclude()
}
