use super::prelude::*;
use crate::engine::{closing, lifecycle};
use crate::formats::Location;
use crate::world::error::{Stop, tolerate};

pub(super) const COMMAND: Command = Command {
    name: "close",
    forms: &["close [-m \"<why>\"]"],
    about: "End the plan from any state, keeping its findings and decisions; `go close` is the verified end",
    flags: &[MESSAGE, PLAN],
    effect: Effect::Ends,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    end(call.plan(&call.project()?)?, call.value(&MESSAGE))
}

pub(super) fn end(plan: Location, why: Option<&str>) -> Result<Reply> {
    lifecycle::prune(&plan.project)?;
    // A damaged record can be left behind only where no later plan will take its place.
    let mut work = match tolerate(open::read(plan.clone()))? {
        Err(error) if plan.has_id => {
            plan.workspace.warn(format!("{}; it is left as it is", error.message));
            open::leniently(plan)?
        }
        work => work.map_err(Stop::Fail)?,
    };
    closing::end(&mut work, why)?;
    render::outcomes(&mut work)
}
