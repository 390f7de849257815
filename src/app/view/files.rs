//! Which files are a plan's own. The page is given no other.

use std::collections::BTreeSet;

use super::Show;
use super::model::FileView;
use crate::base::markdown::Document;
use crate::base::path;
use crate::engine::Work;
use crate::formats::Role;
use crate::world::boundary::Answer;
use crate::world::error::{ErrorKind, Result, tolerate};
use crate::world::workspace::{plan_file, stat};

/// From the project's root.
pub fn names(work: &Work) -> Result<Vec<String>> {
    let (plan, workspace) = (&work.location, work.project.workspace);
    let files = plan.files(Role::Shown)?;
    files.iter().for_each(|file| workspace.want(plan_file(file)));
    let real_dir = match &*workspace.ask(stat(&plan.dir))? {
        Answer::Stat { real: Some(real), .. } => real.clone(),
        _ => plan.dir.clone(),
    };
    let mut names = Vec::new();
    for file in files {
        // A link could lead to any file of the project, such as its secrets.
        let is_there = tolerate(workspace.ask(plan_file(&file)))?.is_ok_and(|answer| match &*answer {
            Answer::File { real: Some(real), .. } => path::below(&real_dir, real) == path::below(&plan.dir, &file),
            other => *other != Answer::Absent,
        });
        names.extend(is_there.then(|| work.project.relative(&file)));
    }
    Ok(names)
}

/// Where the plan is kept, and where the files are whose change makes its evidence stale.
pub fn folders(work: &Work) -> Result<BTreeSet<String>> {
    let mut files = work.location.files(Role::Shown)?;
    files.extend([
        work.location.file.clone(),
        crate::app::runner::events_file(&work.project),
        work.project.local("any"),
        work.local("any"),
    ]);
    files.extend(work.plan()?.files.iter().filter_map(|file| work.project.inside(file)));
    Ok(files.iter().filter_map(|file| path::parent(file)).map(String::from).collect())
}

/// A file by its name in the plan's folder, if it is among `names` and can be read.
pub fn read(work: &Work, names: &BTreeSet<&String>, name: &str) -> Result<Option<Document>> {
    let file = path::resolve(&work.location.dir, name);
    if !names.contains(&work.project.relative(&file)) {
        return Ok(None);
    }
    Ok(tolerate(work.project.workspace.document(&file))?.ok().flatten())
}

pub fn one(work: &Work, name: &str, show: Show) -> Result<FileView> {
    if !names(work)?.iter().any(|own| own == name) {
        return Err(ErrorKind::Refused.stop(format!("{name} is not a file of this plan"), "Choose one under Files."));
    }
    view(work, name, show)
}

/// Those that can be read.
pub fn all(work: &Work, names: &[String], show: Show) -> Result<Vec<FileView>> {
    let mut views = Vec::new();
    for name in names {
        views.extend(tolerate(view(work, name, show))?.ok());
    }
    Ok(views)
}

fn view(work: &Work, name: &str, show: Show) -> Result<FileView> {
    let document = work.project.workspace.document(&path::resolve(&work.project.root, name))?;
    let text = document.as_ref().map_or("", Document::text);
    Ok(FileView {
        path: name.into(),
        html: show.block(text),
        lines: crate::base::markdown::lines(text).map(|line| show.plain(line)).collect(),
    })
}
