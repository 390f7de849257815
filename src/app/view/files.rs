//! Which files are a plan's own. The page is given no other.

use super::Show;
use super::model::FileView;
use crate::base::markdown::Document;
use crate::base::path;
use crate::engine::Work;
use crate::formats::iterative::{CHECKPOINTS_DIR, FINDINGS_DIR, LESSONS_SNAPSHOT};
use crate::formats::phases;
use crate::model::Format;
use crate::world::boundary::{Answer, EntryKind};
use crate::world::error::{ErrorKind, Result, tolerate};
use crate::world::workspace::{listing, plan_file, stat};

/// From the project's root.
pub fn names(work: &Work) -> Result<Vec<String>> {
    let (plan, workspace) = (&work.plan, work.project.workspace);
    let mut files = Vec::new();
    if plan.format.is_light() {
        let companions = [phases::FINDINGS, phases::PROGRESS].map(|name| plan.path(name));
        files.push(plan.file.clone());
        files.extend(companions.into_iter().filter(|_| path::name(&plan.file) == phases::PLAN));
    } else {
        let folders = own_folders(work);
        folders.iter().for_each(|folder| workspace.want(listing(folder)));
        for folder in folders {
            let entries = workspace.entries(&folder)?.unwrap_or_default();
            // The snapshot is of the project's lessons, not the plan's.
            let is_own = |name: &str| name.ends_with(".md") && name != LESSONS_SNAPSHOT;
            let own = entries.iter().filter(|entry| entry.kind == EntryKind::File && is_own(&entry.name));
            files.extend(own.map(|entry| path::join(&folder, &entry.name)));
        }
    }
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

fn own_folders(work: &Work) -> Vec<String> {
    let inner = [FINDINGS_DIR, CHECKPOINTS_DIR].into_iter().filter(|_| work.plan.format == Format::Iterative);
    std::iter::once(work.plan.dir.clone()).chain(inner.map(|name| work.plan.path(name))).collect()
}

/// Where the plan is kept, and where the files are whose change makes its evidence stale.
pub fn folders(work: &Work) -> Result<Vec<String>> {
    let mut folders = own_folders(work);
    folders.extend(path::parent(&crate::app::runner::events_file(&work.project)).map(String::from));
    folders.extend([work.project.local(""), work.local("")].map(|folder| folder.trim_end_matches('/').into()));
    if work.is_iterative() {
        let listed = crate::formats::iterative::plan::files(&*work.plan_file()?);
        folders.extend(listed.iter().filter_map(|file| Some(path::parent(&work.project.inside(file)?)?.to_string())));
    }
    Ok(folders)
}

/// A file of the plan by its name in the plan's folder, if it is among `names` and can be read.
pub fn read(work: &Work, names: &[String], name: &str) -> Result<Option<Document>> {
    read_if(work, name, |name| names.contains(name))
}

pub fn read_if(work: &Work, name: &str, is_own: impl Fn(&String) -> bool) -> Result<Option<Document>> {
    let file = path::resolve(&work.plan.dir, name);
    if !is_own(&work.project.relative(&file)) {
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
