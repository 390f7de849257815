use super::new::{SCOPE, set_scope};
use super::prelude::*;
use crate::engine::approval;

pub(super) const COMMAND: Command = Command {
    name: "approve",
    forms: &["approve [-m \"<the user's words>\"]"],
    about: "Record the user's yes to the plan as it now reads, and enter EXECUTE",
    flags: &[MESSAGE, SCOPE, PLAN],
    effect: Effect::Advances,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let mut work = call.work()?;
    set_scope(call, &work)?;
    approval::give(&mut work, call.value(&MESSAGE))?;
    let mut reply = render::outcomes(&mut work)?;
    reply.text += &super::step::recalled(&work, true)?;
    render::conclude(work, reply)
}
