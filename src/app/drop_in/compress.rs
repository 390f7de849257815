//! The two functions that `bootstrap.mjs` exports. Their arguments are the folder, the threshold and `dry-run`.

use super::{Compression, compression as compress};
use crate::app::reply::Reply;
use crate::base::path;
use crate::formats::Location;
use crate::world::error::Result;
use crate::world::links::{Bounds, Origin};
use crate::world::workspace::Workspace;

pub fn decisions(workspace: &Workspace) -> Result<Reply> {
    run(workspace, compress::decisions::compress, compress::decisions::THRESHOLD)
}

pub fn changelog(workspace: &Workspace) -> Result<Reply> {
    run(workspace, compress::changelog::compress, compress::changelog::THRESHOLD)
}

fn run(workspace: &Workspace, compress: fn(&Location, i64) -> Result<Compression>, threshold: i64) -> Result<Reply> {
    let argument = |position: usize| workspace.request.args.get(position).map_or("", String::as_str);
    let plan = super::in_folder(
        &crate::world::project::Project::presumed(workspace, &workspace.request.cwd),
        &workspace.resolve(argument(0)),
    );
    workspace.dry_run.set(argument(2) == "dry-run");
    // The lock is that of `plans/`; a folder that lies elsewhere guards itself.
    let guarded = path::parent(&plan.dir).filter(|parent| path::name(parent) == crate::world::project::PLANS);
    let dir = guarded.unwrap_or(&plan.dir);
    let root = guarded.and_then(path::parent).unwrap_or(dir).into();
    // These run synchronously, and so cannot ask git.
    workspace.guard(dir, Some(Bounds { root, plans: dir.into(), origin: Origin::Unknown }))?;
    let result = compress(&plan, argument(1).parse().unwrap_or(threshold))?;
    Ok(Reply::of(&serde_json::to_string(&result).expect("plain data")))
}
