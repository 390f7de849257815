use super::prelude::*;
use crate::app::hooks::choice;
use crate::engine::baseline;

const HERE: Flag = Flag { name: "here", value: "", help: "Adopt the plan on the current git branch" };

pub(super) const COMMAND: Command = Command {
    name: "resume",
    forms: &["resume"],
    about: "Take the plan up in a fresh context or after a pause: `next`, with its findings, decisions and rules",
    flags: &[HERE, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let mut work = Work::open(Project::find(call.workspace)?, |project| {
        let plan = call.plan(project)?;
        if !call.has(&PLAN) {
            choice::refuse_guess(project, &plan)?;
        }
        Ok(plan)
    })?;
    if work.plan.format.is_light() {
        match work.light()?.detachment()? {
            Some("disabled") => return Ok(Reply::default()),
            Some(_) => {
                return Ok(Reply::of(&format!(
                    "A plan exists, and this session is not attached to it. `use {}` attaches it.",
                    work.plan.name
                )));
            }
            None => work.restart()?,
        }
    }
    if call.has(&HERE) {
        baseline::adopt_branch(&mut work)?;
    }
    baseline::unpause(&mut work)?;
    super::next::with_brief(call, work, true)
}
