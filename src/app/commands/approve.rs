use super::new::{SCOPE, set_scope};
use super::prelude::*;

pub(super) const COMMAND: Command = Command {
    name: "approve",
    forms: &["approve [-m \"<the user's words>\"]"],
    about: "Record the user's yes to the plan as it now reads, and enter EXECUTE",
    flags: &[MESSAGE, SCOPE, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let mut work = call.work()?;
    set_scope(call, &work)?;
    crate::engine::approval::give(&mut work, call.value(&MESSAGE))?;
    crate::engine::comments::on_approval(&work)?;
    crate::knowledge::recall::unasked::for_step(&mut work, true)?;
    work.conclude()
}
