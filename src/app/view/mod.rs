//! The viewer's side of the engine: what the page may ask, and what it is told. See `docs/viewer.md`.

mod answers;
mod evidence;
mod files;

mod model;
mod need;
pub mod plan;
mod project;

mod run;
mod show;
mod timeline;
mod versions;

use model::{Export, Question, Topic};
use serde::Deserialize;
use serde_json::Value;
pub use show::Show;

use crate::app::open;
use crate::app::reply::{Reply, json_value, to_value};
use crate::engine::Work;
use crate::knowledge::rules;
use crate::world::error::{Result, usage};
use crate::world::project::Project;
use crate::world::workspace::Workspace;

/// The arguments are a [`Question`], the address of the plan to start on, and `detached` where there is no git
/// to ask. Only the first comes from the page.
pub fn run(workspace: &Workspace) -> Result<Reply> {
    let malformed = |why: &str| usage(format!("the page's question is malformed: {why}"), "Reload the page.");
    let [question, start, mode] = &workspace.request.args[..] else { return Err(malformed("it holds a NUL")) };
    let question = match &workspace.request.question {
        Some(value) => Question::deserialize(value),
        None => serde_json::from_slice(question.as_bytes()),
    };
    let question = question.map_err(|error| malformed(&error.to_string()))?;
    let show = Show::ALL;
    let project = Project::find(workspace)?;
    let mut watched = crate::formats::locate::homes(&project);
    let chosen = || project::choose(&project, &question.plan, start);
    let required = || chosen()?.ok_or_else(|| project::no_such_plan(&question.plan));
    let read = || open::read(required()?);
    let value = match question.topic {
        Topic::Plan => match chosen()? {
            None => Value::Null,
            Some(plan) => {
                let mut work = open::read(plan)?;
                work.is_offline = mode == "detached";
                watched.extend(files::folders(&work)?);
                to_value(&plan::of(&work, show)?)
            }
        },
        Topic::Problems => to_value(&rules::validate(&required()?)?),
        Topic::File => to_value(&files::one(&read()?, &question.path, show)?),
        Topic::Plans => to_value(&project::rows(&project, &mut watched)?),
        Topic::Memory => to_value(&project::memory(&project, show)?),
        Topic::Search => to_value(&project::search(&project, &question.text)?),
        Topic::Comment | Topic::Withdraw | Topic::Approve | Topic::RequestChanges => {
            answers::record(open::for_acting(&project, "user", required)?, &question)?;
            Value::Null
        }
    };
    Ok(Reply::of_value(value, watched))
}

/// The data of a page that holds this plan, and nothing else of the project.
pub fn export(work: &Work, show: Show) -> Result<String> {
    let mut plan = plan::of(work, show)?;
    let mut problems = rules::validate(&work.location)?;
    problems.retain(|problem| plan.files.contains(&problem.file));
    // These name the folders and the other files of this machine.
    plan.comments.clear();
    plan.run.clear();
    plan.approval.gaps.clear();
    let files = files::all(work, &plan.files, show)?;
    Ok(json_value(&Export { plan, problems, files }))
}
