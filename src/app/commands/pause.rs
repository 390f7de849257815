use super::prelude::*;
use crate::engine::baseline;

pub(super) const COMMAND: Command = Command {
    name: "pause",
    forms: &["pause"],
    about: "Set the plan aside; what is edited until `resume` is the user's own",
    flags: &[PLAN],
    effect: Effect::Writes,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let mut work = call.work()?;
    baseline::pause(&mut work)?;
    let mut reply = render::outcomes(&mut work)?;
    say!(reply, "Paused. Edits made from now on are the user's own, and no step will commit them.");
    render::conclude(work, reply)
}
