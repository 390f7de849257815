use super::prelude::*;
use crate::base::text::Loose;
use crate::engine::contracts;
use crate::model::Status;

pub(super) const COMMAND: Command = Command {
    name: "report",
    forms: &["report"],
    about: "Print what the user should be shown in this state",
    flags: &[PLAN],
    writes: false,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let mut work = call.work()?;
    match (work.state()?, work.current_step()?) {
        (State::Explore, _) => {
            let file = work.state_file()?;
            let rated = file.document.lines().filter_map(|line| line.item()?.text.after("confidence:")).next_back();
            contracts::explore(&mut work, rated.unwrap_or("not rated yet").trim())?;
        }
        (State::Execute, Some(step)) if step.status == Status::Failed => contracts::leash(&mut work, &step)?,
        (State::Plan | State::Execute, _) => contracts::plan(&mut work)?,
        (State::Pivot, _) => contracts::pivot(&mut work)?,
        _ => contracts::reflect(&mut work)?,
    }
    work.conclude()
}
