use super::prelude::*;
use crate::engine::Outcome;

pub(super) const COMMAND: Command = Command {
    name: "report",
    forms: &["report"],
    about: "Print what the user should be shown in this state",
    flags: &[PLAN],

    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let mut work = call.work()?;
    work.tell(Outcome::Show(render::screens::for_state(&work)?));
    render::conclude(work, Reply::default())
}
