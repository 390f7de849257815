use bstr::ByteSlice;

use super::prelude::*;
use crate::app::view;
use crate::app::view::Show;
use crate::world::boundary::{Action, Answer};
use crate::world::error::Stop;
use crate::world::workspace::source_file;

const EXPORT: Flag =
    Flag { name: "export", value: "<file>", help: "Write a page that holds this plan alone, and serve nothing" };
const OUTPUT: Flag =
    Flag { name: "with-output", value: "", help: "Put what checks printed in the export; it may hold secrets" };
const DIFFS: Flag =
    Flag { name: "with-diffs", value: "", help: "Put the steps' diffs in the export, uncommitted files too" };
const PORT: Flag = Flag { name: "port", value: "<n>", help: "Listen on this port of 127.0.0.1, and not on a free one" };
const OPEN: Flag = Flag { name: "open", value: "", help: "Open the page in the default browser" };
/// In the head of every page that we write.
const MARK: &str = "<meta name=\"generator\" content=\"plankeep\">";

pub(super) const COMMAND: Command = Command {
    name: "view",
    forms: &["view [<path>] [--open]", "view [<path>] --export <file>"],
    about: "Serve a page in which the user reads, comments on and approves plans",
    flags: &[EXPORT, OUTPUT, DIFFS, PORT, OPEN, PLAN],
    effect: Effect::Writes,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let (workspace, file) = (call.workspace, call.value(&EXPORT));
    if call.has(&EXPORT) && file.is_none() {
        return Err(call.misuse("--export needs <file>"));
    }
    match (&workspace.request.resumed, file) {
        (None, None) => serve(call),
        (None, Some(file)) => export(call, &workspace.resolve(file)),
        (Some((_, Answer::Unreadable(code))), None) => {
            Err(refused(format!("cannot serve the page: {code}"), "Choose another --port, or none."))
        }
        (Some((_, Answer::Unreadable(code))), Some(file)) => {
            Err(refused(format!("cannot write {file}: {code}"), "Check that its folder exists and can be written."))
        }
        (Some(_), _) => {
            Ok(Reply { data: json!({ "file": file }), ..Reply::of(&format!("Wrote {}.", file.unwrap_or_default())) })
        }
    }
}

fn serve(call: &Call) -> Result<Reply> {
    if call.has(&OUTPUT) || call.has(&DIFFS) {
        return Err(call.misuse("--with-output and --with-diffs are for --export"));
    }
    let port = call.value(&PORT).unwrap_or("0").parse().map_err(|_| call.misuse("a port is a number up to 65535"))?;
    // With no plan named, the page starts even where it is unclear which is active.
    let (cwd, plan) = match call.words.is_empty() && !call.has(&PLAN) {
        true => (call.workspace.request.cwd.clone(), String::new()),
        false => {
            let (project, plan) = call.project_and_plan_at_path(|_| {})?;
            (project.root, plan.map(|plan| crate::app::reply::json_value(&plan.address())).unwrap_or_default())
        }
    };
    let announcement = match call.workspace.json.get() {
        true => json!({ "ok": true, "url": "{url}" }).to_string(),
        false => "The viewer is at {url}\nIt serves until it is stopped. `next` gives what the user says there.".into(),
    };
    Err(Stop::Act(Box::new((Action::Serve { cwd, plan, port, open: call.has(&OPEN), announcement }, String::new()))))
}

fn export(call: &Call, path: &str) -> Result<Reply> {
    if call.workspace.source(path)?.is_some_and(|old| !old.is_empty() && !old[..old.len().min(300)].contains_str(MARK))
    {
        let message = format!("{} exists, and is no page of plankeep's", call.workspace.shown(path));
        return Err(refused(message, "Choose another name."));
    }
    // A link is followed only to an earlier export, since it may have come with a clone.
    let path = match &*call.workspace.ask(source_file(path))? {
        Answer::File { bytes, real: Some(real) } if !bytes.is_empty() => real.clone(),
        _ => path.into(),
    };
    let (_, plan) = call.project_and_plan_at_path(|_| {})?;
    let work = open::read(plan.ok_or_else(|| call.no_plan())?)?;
    let data = view::export(&work, Show { output: call.has(&OUTPUT), diffs: call.has(&DIFFS) })?;
    Err(Stop::Act(Box::new((Action::Export { path, data }, String::new()))))
}
