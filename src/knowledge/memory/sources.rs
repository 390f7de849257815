//! Finds the anchors in a project's own text files, with no cache: git searches, and only the hits come in.

use super::anchors::{self, Anchor};
use super::comment_style::{self, CommentStyle};
use crate::base::path;
use crate::world::boundary::{Answer, Query};
use crate::world::error::{ErrorKind, Result, tolerate};
use crate::world::git;
use crate::world::git::{Git, Hit};
use crate::world::project::Project;
use crate::world::tree::skipped::{SKIPPED_AT_ROOT, is_skipped, not_walked};
use crate::world::workspace::source_file;

pub struct AnchoredFile {
    /// Relative to the project.
    pub path: String,
    pub anchors: Vec<Anchor>,
}

/// Git would read each of these whole, only to find no comment in it.
const BULK: &str = "png jpg jpeg gif webp pdf zip gz mp4 woff2 wasm json jsonl ipynb csv";

pub fn search(root: &str) -> Git {
    // Without the index git searches the same way inside a repository, in its submodules, and outside one.
    Git::grep(root, &["--no-index", "--exclude-standard", "-e", anchors::WORD, "--", ":!*/node_modules/*"])
        .args(SKIPPED_AT_ROOT.iter().chain(&["node_modules"]).map(|name| [":!", name, "/"].concat()))
        .args(BULK.split(' ').map(|extension| [":!*.", extension].concat()))
}

fn search_in(project: &Project) -> Git {
    // A home folder's repository often ignores everything, and would hide the whole project.
    let ceiling = path::parent(&project.root).filter(|_| project.under_foreign_repository);
    ceiling.into_iter().fold(search(&project.root), |git, ceiling| git.env("GIT_CEILING_DIRECTORIES", ceiling))
}

/// Starts the search, so that it runs while plan files are read.
pub fn start(project: &Project) {
    search_in(project).start(project.workspace);
}

fn style_of(path: &str) -> Option<CommentStyle> {
    comment_style::of(path).filter(|_| !is_skipped(path))
}

/// Every file with an anchor, by path.
pub fn anchored_files(project: &Project) -> Result<Vec<AnchoredFile>> {
    let workspace = project.workspace;
    let Some(output) = search_in(project).matches(workspace)? else {
        let paths = scan_without_git(project)?;
        paths.iter().for_each(|path| workspace.want(source_file(&path::join(&project.root, path))));
        workspace.ready()?;
        let read = |path: String| Ok(AnchoredFile { anchors: anchors_in(project, &path)?.unwrap_or_default(), path });
        return paths.into_iter().map(read).collect();
    };

    let hits: Vec<Hit> = git::hits(&output).collect();
    let by_file = hits.chunk_by(|a, b| a.path == b.path);
    let files: Vec<_> = by_file.filter_map(|hits| Some((hits, comment_style::of(hits[0].path)?))).collect();
    // None where the lines alone do not tell, and the file has to be read whole.
    let from_lines = |hits: &[Hit], style| {
        let mut found = Vec::new();
        if !is_skipped(hits[0].path) {
            for hit in hits {
                found.extend(anchors::in_line(hit.text, hit.line, style)?);
            }
        }
        Some(found)
    };
    for (hits, style) in files.iter().filter(|(_, style)| style.block || style.html) {
        if from_lines(hits, *style).is_none() {
            workspace.want(source_file(&path::join(&project.root, hits[0].path)));
        }
    }
    workspace.ready()?;

    let mut anchored = Vec::new();
    for (hits, style) in files {
        let anchors = match from_lines(hits, style) {
            Some(anchors) => anchors,
            None => anchors_in(project, hits[0].path)?.unwrap_or_default(),
        };
        anchored.extend((!anchors.is_empty()).then(|| AnchoredFile { path: hits[0].path.into(), anchors }));
    }
    Ok(anchored)
}

/// The anchors of one file, whatever its kind. None if it cannot be read.
pub fn anchors_in(project: &Project, path: &str) -> Result<Option<Vec<Anchor>>> {
    let Some(absolute) = project.inside(path) else { return Ok(None) };
    let bytes = tolerate(project.workspace.source(&absolute))?.ok().flatten();
    Ok(bytes.map(|bytes| anchors::in_file(bytes, comment_style::of(path).unwrap_or(comment_style::ANY)).1))
}

/// Marks the anchors of one plan in one file as stale, and returns how many were not yet.
pub fn mark_stale(project: &Project, path: &str, plan: &str) -> Result<usize> {
    let absolute = path::join(&project.root, path);
    let (Some(bytes), Some(style)) = (project.workspace.source(&absolute)?, style_of(path)) else { return Ok(0) };
    let (document, anchors) = anchors::in_file(bytes, style);
    let mut edit = document.edit();
    let fresh: Vec<&Anchor> = anchors.iter().filter(|anchor| anchor.prefix == plan && !anchor.stale).collect();
    for anchor in &fresh {
        edit.replace(anchor.end..anchor.end, format!(" {}", anchors::STALE));
    }
    project.workspace.write_source(&absolute, edit.apply())?;
    Ok(fresh.len())
}

/// For a machine without git, and for files held in memory.
fn scan_without_git(project: &Project) -> Result<Vec<String>> {
    let workspace = project.workspace;
    let skip = not_walked();
    let answer = workspace.ask(Query::Scan { root: project.root.clone(), word: anchors::WORD.into(), skip })?;
    let paths = match &*answer {
        Answer::Paths(paths) => paths,
        Answer::Unreadable(code) => {
            let message = format!("cannot search the project for anchors: {code}");
            return Err(ErrorKind::Unreadable.stop(message, "Install git, or run the command again."));
        }
        _ => return Ok(Vec::new()),
    };
    let paths: Vec<&String> = paths.iter().filter(|path| style_of(path).is_some()).collect();

    crate::world::tree::without_ignored(project, paths)
}
