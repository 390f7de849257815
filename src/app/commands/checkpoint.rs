use super::prelude::*;
use crate::engine::checkpoint;
use crate::model;

pub(super) const COMMAND: Command = Command {
    name: "checkpoint",
    forms: &["checkpoint [-m \"<why>\"]", "checkpoint \"<key>: <value>\"…"],
    about: "Mark a point to roll back to; approval and risky steps do that for you. Facts are noted in a plan that has a place for them",
    flags: &[MESSAGE, PLAN],
    effect: Effect::Advances,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let mut work = call.work()?;
    let why = call.value(&MESSAGE).map_or_else(|| call.words.join(" "), String::from);
    let mut facts: Vec<String> =
        call.words.iter().cloned().chain(call.value(&MESSAGE).map(|why| format!("note: {why}"))).collect();
    if why.is_empty() {
        facts = vec![format!("steps: {}", model::tally(&work.plan()?.steps))];
    }
    checkpoint::on_request(&mut work, if why.is_empty() { "on request" } else { &why }, &facts)?;
    render::conclude(work, Reply::default())
}
