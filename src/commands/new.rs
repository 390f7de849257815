use super::prelude::*;
use crate::format::iterative::state;
use crate::lifecycle;
use crate::markdown::inline_code;

const KEEP: Flag = Flag { name: "keep", value: "", help: "Leave the active plan open beside the new one" };
const FORCE: Flag = Flag { name: "force", value: "", help: "Abandon the active plan first" };
pub(super) const SCOPE: Flag =
    Flag { name: "scope", value: "<folder>", help: "In a monorepo, a part that the plan is about; may be repeated" };
const FORMAT: Flag = Flag { name: "format", value: "<name>", help: "The plan's format: iterative" };

pub(super) const COMMAND: Command = Command {
    name: "new",
    forms: &["new \"<goal>\""],
    about: "Start a plan",
    flags: &[KEEP, FORCE, SCOPE, FORMAT],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let goal = call.text("the goal")?;
    if let Some(format) = call.value(&FORMAT).filter(|format| *format != "iterative") {
        return Err(call.misuse(&format!("there is no format \"{format}\"; there is iterative")));
    }
    let project = Project::find(call.workspace)?;
    let mut reply = Reply::default();
    match project.active()? {
        Some(active) if call.has(&FORCE) => {
            reply.line(&super::close::abandon(&project, &active, Some("a new plan began"))?)
        }
        Some(active) if !call.has(&KEEP) => {
            let hint = format!(
                "Go on with `{}`, or add --keep to leave it open or --force to abandon it.",
                project.command("resume")
            );
            return Err(refused(format!("plans/{} is still open", active.name), hint));
        }
        _ => {}
    }
    let plan = lifecycle::create(&project, &goal, &mut reply)?;
    say!(reply, "Created {}/ in EXPLORE.", call.workspace.shown(&plan.dir));
    if call.workspace.json.get() {
        reply.data = json!({ "id": plan.name, "path": project.relative(&plan.dir) });
    }
    let mut work = Work::read(project, plan)?;
    work.reply = reply;
    set_scope(call, &work)?;
    work.announce(State::Explore);
    work.conclude()
}

pub(super) fn set_scope(call: &Call, work: &Work) -> Result<()> {
    let folders: Vec<String> = call.paths(&SCOPE, &work.project)?.iter().map(|folder| inline_code(folder)).collect();
    if folders.is_empty() {
        return Ok(());
    }
    work.edit_state(|file, edit| file.set_setting(edit, state::SCOPE, &folders.join(", ")))
}
