//! `blast-radius.mjs`. It always exits 0.

use serde::Serialize;

use super::is_help;
use crate::app::reply::Reply;
use crate::knowledge::radius;
use crate::knowledge::radius::{Radius, Signals};
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;
use crate::world::workspace::Workspace;

const USAGE: &str = "\
Usage: node blast-radius.mjs <file> [--verbose] [--json]

Scores how far the uncommitted change to a file may reach: radius:LOW(n), MED(n), HIGH(n) or UNKNOWN(why).";

#[derive(Serialize)]
#[serde(untagged)]
enum Json<'a> {
    Scored { tier: &'a str, score: i32, file: Option<String>, signals: &'a Signals },
    Unknown { tier: &'a str, reason: &'a str, file: Option<String> },
}

pub fn run(workspace: &Workspace) -> Result<Reply> {
    let args = &workspace.request.args;
    if args.iter().any(|argument| is_help(argument)) {
        return Ok(Reply::of(USAGE));
    }
    let has = |flag: &str| args.iter().any(|argument| argument == flag);
    let path = args.iter().find(|argument| !argument.starts_with("--")).map(|argument| workspace.resolve(argument));
    let radius = match &path {
        None => Radius::Unknown("no-file-arg"),
        Some(path) => {
            let project = tolerate(Project::find(workspace))?.ok();
            radius::of_changes(workspace, project.as_ref(), std::slice::from_ref(path), "HEAD")?.remove(0)
        }
    };
    let file = path.map(|path| workspace.shown(&path));
    let json = |value: Json| serde_json::to_string(&value).expect("plain data");
    Ok(Reply::of(&match &radius {
        Radius::Scored(signals) if has("--json") => {
            json(Json::Scored { tier: signals.tier(), score: signals.score(), file, signals })
        }
        Radius::Unknown(reason) if has("--json") => json(Json::Unknown { tier: "UNKNOWN", reason, file }),
        Radius::Scored(Signals { loc, deps, shared, api, tests, hist }) if has("--verbose") => format!(
            "{radius} loc={}(+{},-{}) deps={}({}) shared={} api={}({}) tests={} hist={}",
            loc.score,
            loc.added,
            loc.removed,
            deps.score,
            deps.count,
            shared.score,
            api.score,
            api.hits,
            tests.score,
            hist.score
        ),
        _ => radius.to_string(),
    }))
}
