use super::prelude::*;
use crate::app::hooks::choice;
use crate::engine::{baseline, branch};
use crate::formats::Detachment;

const HERE: Flag = Flag { name: "here", value: "", help: "Adopt the plan on the current git branch" };

pub(super) const COMMAND: Command = Command {
    name: "resume",
    forms: &["resume"],
    about: "Take the plan up in a fresh context or after a pause: `next`, with its findings, decisions and rules",
    flags: &[HERE, PLAN],
    effect: Effect::TakesUp,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let project = call.project()?;
    let mut work = open::for_acting(&project, crate::engine::AGENT, || {
        let plan = call.plan(&project)?;
        if call.has(&PLAN) { Ok(plan) } else { choice::refuse_guess(&project, &plan).map(|()| plan) }
    })?;
    match work.format().detachment(&work.location)? {
        Some(Detachment::Disabled) => return Ok(Reply::default()),
        Some(Detachment::NotAttached) => {
            return Ok(Reply::of(&format!(
                "A plan exists, and this session is not attached to it. `use {}` attaches it.",
                work.location.name
            )));
        }
        None => {}
    }
    if call.has(&HERE) {
        branch::adopt(&mut work)?;
    }
    baseline::resume(&mut work)?;
    super::next::with_brief(work, true)
}
