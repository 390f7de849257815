use super::prelude::*;
use crate::engine::checkpoint;

pub(super) const COMMAND: Command = Command {
    name: "checkpoint",
    forms: &["checkpoint [-m \"<why>\"]", "checkpoint \"<key>: <value>\"…"],
    about: "Mark a point to roll back to; approval and risky steps do that for you. In a light plan, note facts",
    flags: &[MESSAGE, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let mut work = call.work()?;
    work.require(&[State::Execute, State::Reflect, State::Pivot], "a checkpoint")?;
    let why = call.value(&MESSAGE).map_or_else(|| call.words.join(" "), String::from);
    if work.plan.format.is_light() {
        let plan = work.light()?;
        let mut facts = vec![format!("steps: {}", crate::model::tally(&plan.steps))];
        if !why.is_empty() {
            facts = call.words.iter().cloned().chain(call.value(&MESSAGE).map(|why| format!("note: {why}"))).collect();
        }
        plan.saved(crate::formats::steps::with_checkpoint(&plan.document, &facts, call.workspace.now()))?;
        say!(work.reply, "The checkpoint is in {}.", call.workspace.shown(&plan.file));
        return work.conclude();
    }
    let name = checkpoint::take(&mut work, if why.is_empty() { "on request" } else { &why })?;
    say!(work.reply, "Checkpoint {name} taken.");
    work.reply.data["checkpoint"] = name.into();
    work.conclude()
}
