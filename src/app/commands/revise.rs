use super::prelude::*;
use crate::base::text::some_of;
use crate::engine::strays;
use crate::formats::light::LightPlan;
use crate::formats::phases::{Unit, revise};
use crate::model::{Format, Status};

const AFTER: Flag = Flag { name: "after", value: "<n>", help: "Where the new step goes: after the last by default" };
const NEEDS: Flag = Flag { name: "needs", value: "<n>", help: "A step that the new one depends on; may be repeated" };

pub(super) const COMMAND: Command = Command {
    name: "revise",
    forms: &["revise add \"<title>\"", "revise edit <n> \"<title>\"", "revise remove <n>"],
    about: "Change the pending steps of a light plan; an approved one then needs approval again",
    flags: &[AFTER, NEEDS, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let mut work = call.open_work()?;
    work.light()?;
    strays::catch(&mut work)?;
    let plan = work.light()?;
    let by_hand = |why: &str| refused(why, format!("Edit {} by hand.", call.workspace.shown(&plan.file)));
    if !plan.phases.iter().all(|phase| phase.is_heading()) {
        return Err(by_hand("its steps are not headings"));
    }
    let phase = |id: &str| {
        let phase = plan.position(id).map(|position| &plan.phases[position]);
        phase.ok_or_else(|| refused(format!("there is no step {id}"), "See `status --json`."))
    };
    let pending = |id: &str| match phase(id)? {
        phase if phase.step.status == Status::Pending => Ok(phase),
        _ => Err(refused(format!("step {id} is not pending, and stays as it is"), "Add another with `revise add`.")),
    };
    let words: Vec<&str> = call.words.iter().map(|word| word.trim()).filter(|word| !word.is_empty()).collect();
    let (document, count, done) = match words[..] {
        ["add", title] => {
            let needs: Vec<&str> = call.values(&NEEDS).flat_map(|list| list.split(',')).map(str::trim).collect();
            needs.iter().try_for_each(|id| phase(id).map(drop))?;
            let unit = if plan.format == Format::Steps { Unit::Step } else { Unit::Phase };
            let after = call.value(&AFTER).map(phase).transpose()?;
            let (document, id) = revise::with_added(&plan.document, &plan.phases, unit, after, title, &needs);
            (document, plan.steps.len() + 1, format!("Added step {id}."))
        }
        ["edit", id, title] => {
            let document = revise::with_title(&plan.document, pending(id)?, title)
                .ok_or_else(|| by_hand("its title has markup"))?;
            (document, plan.steps.len(), format!("Changed step {id}."))
        }
        ["remove", id] => {
            if let Some(other) = plan.steps.iter().find(|step| step.deps.iter().any(|dep| dep == id)) {
                return Err(refused(
                    format!("step {} depends on step {id}", other.id),
                    "Remove that first, or `step skip` this one.",
                ));
            }
            let is_last = plan.steps.last().is_some_and(|last| last.id == id);
            let (document, parts) = revise::without(&plan.document, pending(id)?, is_last);
            let parts = if parts.is_empty() { String::new() } else { format!(", with {}", some_of(parts)) };
            (document, plan.steps.len() - 1, format!("Removed step {id}{parts}."))
        }
        _ => return Err(call.misuse("say add, edit or remove, with a quoted title")),
    };
    let revised: LightPlan = plan.revised(document)?;
    if revised.steps.len() != count {
        return Err(by_hand("its steps are not numbered in a way that this can extend"));
    }
    revised.report_to_parent()?;
    work.reply.line(&done);
    strays::watch(&mut work)?;
    work.conclude()
}
