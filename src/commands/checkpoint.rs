use super::prelude::*;
use crate::protocol::checkpoint;

pub(super) const COMMAND: Command = Command {
    name: "checkpoint",
    forms: &["checkpoint [-m \"<why>\"]"],
    about: "Mark a point to roll back to; approval and risky steps do that for you",
    flags: &[MESSAGE, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let mut work = call.work()?;
    work.require(&[State::Execute, State::Reflect, State::Pivot], "a checkpoint")?;
    let why = call.value(&MESSAGE).map_or_else(|| call.words.join(" "), String::from);
    let name = checkpoint::take(&mut work, if why.is_empty() { "on request" } else { &why })?;
    say!(work.reply, "Checkpoint {name} taken.");
    work.reply.data["checkpoint"] = name.into();
    work.conclude()
}
