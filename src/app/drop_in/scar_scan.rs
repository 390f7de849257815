//! `scar-scan.mjs`. It exits 0 whatever it finds, and 1 with nothing on standard output if it could not scan.

use super::is_help;
use crate::app::reply::Reply;
use crate::engine::tidy;
use crate::engine::tidy::leftovers;
use crate::formats::shared::PlansFolder;
use crate::knowledge::memory::comment_style;
use crate::world::error::{ErrorKind, Result, refused, usage};
use crate::world::project::Project;
use crate::world::workspace::Workspace;

const USAGE: &str = "\
Usage: node scar-scan.mjs [--plan-dir <folder>] [--json] [--self-check]

Looks for what a plan has left behind, and tells it from what was there before.
--self-check only tries the detectors on known samples.";

pub fn run(workspace: &Workspace) -> Result<Reply> {
    let (mut folder, mut as_json) = (None, false);
    let mut args = workspace.request.args.iter();
    while let Some(argument) = args.next() {
        match argument.as_str() {
            "--json" => as_json = true,
            "--self-check" => return self_check(),
            "--plan-dir" => {
                folder = Some(args.next().ok_or_else(|| usage("--plan-dir needs a folder", "Name the plan's."))?)
            }
            flag if is_help(flag) => return Ok(Reply::of(USAGE)),
            other => return Err(usage(format!("Unknown flag \"{other}\""), "See `scar-scan.mjs --help`.")),
        }
    }
    let project = Project::find(workspace)?;
    let plan = match folder {
        Some(folder) => super::in_folder(&project, &workspace.resolve(folder)),
        None => project.require_active("Name one with --plan-dir.")?,
    };
    if !workspace.is_dir(&plan.dir)? {
        return Err(
            ErrorKind::NoPlan.stop(format!("Plan directory not found: {}", plan.dir), "See `bootstrap.mjs list`.")
        );
    }
    let sweep = tidy::sweep(&crate::app::open::read(plan)?)?;
    Ok(Reply::of(&if as_json {
        serde_json::to_string(&sweep).expect("plain data")
    } else {
        crate::app::render::tidy::text(&sweep)
    }))
}

fn self_check() -> Result<Reply> {
    let samples =
        [("breakpoint()", true), ("x = 1  # FIXME", true), ("# total = sum(rows)", true), ("# Sums the rows.", false)];
    match samples
        .iter()
        .find(|(line, is_leftover)| leftovers::in_line(line, comment_style::HASH).is_some() != *is_leftover)
    {
        None => Ok(Reply::of(&format!(
            "Self-check passed: the leftover detectors judged {} samples rightly.",
            samples.len()
        ))),
        Some((line, _)) => {
            Err(refused(format!("the self-check failed on `{line}`"), "This is a bug in plankeep; please report it."))
        }
    }
}
