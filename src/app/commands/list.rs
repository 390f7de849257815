use super::prelude::*;
use crate::engine::lifecycle;
use crate::formats::light::find;
use crate::formats::locate;
use crate::formats::review::session;
use crate::formats::shared::PlansFolder;
use crate::model::{self, Format};
use crate::world::error::tolerate;
use crate::world::workspace::plan_file;

pub(super) const COMMAND: Command =
    Command { name: "list", forms: &["list"], about: "Show every plan", flags: &[], writes: false, run };

const STEP_PLANS_SHOWN: usize = 20;

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let project = Project::find(call.workspace)?;
    let mut files = find::all(&project, true)?;
    files.extend(session::logs(&project)?);
    let mut reply =
        if files.is_empty() || !project.plan_ids()?.is_empty() { lifecycle::list(&project)? } else { Reply::default() };
    if files.is_empty() {
        return Ok(reply);
    }
    let is_step_plan = |file: &String| crate::formats::steps::is_file_name(crate::base::path::name(file));
    let older = files.iter().filter(|file| is_step_plan(file)).count().saturating_sub(STEP_PLANS_SHOWN);
    let mut seen = 0;
    files.retain(|file| {
        seen += usize::from(is_step_plan(file));
        !is_step_plan(file) || seen > older
    });
    files.iter().for_each(|file| {
        call.workspace.want(plan_file(file));
        crate::formats::light::want(&project, file);
    });
    let active = tolerate(locate::active(&project))?.ok().flatten().map(|plan| plan.file);
    say!(reply, "Light plans and reviews ({} total):", files.len() + older);
    if older > 0 {
        say!(reply, "  … {older} older step plan(s)");
    }
    let mut rows = reply.data["plans"].as_array().cloned().unwrap_or_default();
    for file in &files {
        match tolerate(row(&project, file, active.as_ref() == Some(file), &mut reply))? {
            Ok(row) => rows.push(row),
            Err(error) => reply.warn(&format!("{}. {}", error.message, error.hint)),
        }
    }
    reply.data["plans"] = rows.into();
    Ok(reply)
}

fn row(project: &Project, file: &str, active: bool, reply: &mut Reply) -> Result<serde_json::Value> {
    let work = Work::glimpse(project.clone(), locate::of_file(project, file)?);
    let (name, format) = (&work.plan.name, work.plan.format);
    let (state, steps, goal) = (work.state()?, work.steps()?, work.view().goal(&work)?.unwrap_or_default());
    let counts = if steps.is_empty() || format == Format::Review {
        String::new()
    } else {
        format!(", {}", model::tally(&steps))
    };
    let mark = if active { " ← active" } else { "" };
    say!(reply, "  {name}  [{state}] {} ({}{counts}){mark}", crate::base::text::clip(&goal, 80), format.name());
    Ok(
        json!({ "id": name, "format": format.name(), "state": state.name(), "goal": goal, "active": active, "steps": steps }),
    )
}
