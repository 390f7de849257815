//! Whether the files that a finding cites are still as they were.

use bstr::ByteSlice;

use super::{Hit, Kind, cites};
use crate::base::clock::Moment;
use crate::base::markdown::Document;
use crate::base::path;
use crate::base::text::digest;
use crate::world::boundary::Query;
use crate::world::error::{Result, tolerate};
use crate::world::git::Git;
use crate::world::project::Project;
use crate::world::workspace::plan_file;
use crate::world::{batch, git};

const NOTE: &str = "<!-- cited: ";
const MOST_NOTED: usize = 4;
pub(super) const DAY: i64 = 24 * 60 * 60;

/// A comment for a new finding's file, with a digest of each file that it cites. Empty if it cites none.
pub fn note(project: &Project, text: &str) -> Result<String> {
    let mut files = Vec::new();
    let (paths, names) = (cites::paths(text), cites::possible_names(text));
    for cite in paths.iter().map(String::as_str).take(4 * MOST_NOTED).chain(names.take(4 * MOST_NOTED)) {
        let cite = path::below(cites::as_cited(&project.root), cite)
            .map_or(cite.into(), |rest| path::join(&project.root, rest));
        // Whoever works in a folder below the root may mean a path from either.
        for base in [&project.workspace.request.cwd, &project.root] {
            let file = project.relative(&path::resolve(base, &cite));
            if is_inside(&file) && !file.contains("--") && !file.contains([' ', '#']) && !files.contains(&file) {
                project.workspace.want(plan_file(&path::join(&project.root, &file)));
                files.push(file);
            }
        }
    }
    let mut noted = Vec::new();
    for file in files {
        noted.extend(digest_of(project, &file)?.map(|digest| format!("{file}#{digest}")));
    }
    noted.truncate(MOST_NOTED);
    Ok(if noted.is_empty() { String::new() } else { format!("\n{NOTE}{} -->\n", noted.join(" ")) })
}

pub(super) fn noted(document: &Document) -> Vec<String> {
    let notes = document.comments.iter().filter_map(|comment| document.text()[comment.clone()].strip_prefix(NOTE));
    notes.flat_map(str::split_whitespace).filter(|word| word.contains('#')).take(MOST_NOTED).map(String::from).collect()
}

fn is_inside(file: &str) -> bool {
    !file.starts_with('/') && !file.split('/').any(|part| part == "..")
}

fn digest_of(project: &Project, file: &str) -> Result<Option<String>> {
    let bytes = tolerate(project.own_file(file))?.ok().flatten();
    Ok(bytes.map(|bytes| digest(&bytes.replace("\r\n", "\n"))[..10].into()))
}

/// When the plan began, by the date in its name. A date with no time counts from the end of that day.
pub(super) fn began(plan: &str) -> Option<i64> {
    let dated = plan.strip_prefix("plan").and_then(|rest| rest.get(1..)).unwrap_or(plan);
    Some(Moment::parse(dated)?.unix() + if dated[10..].starts_with('T') { 0 } else { DAY })
}

/// Fills in each finding's `changed` and `gone`.
pub(super) fn mark(project: &Project, hits: &mut [Hit]) -> Result<()> {
    let workspace = project.workspace;
    let mut cited = Vec::new();
    for (position, hit) in hits.iter().enumerate().filter(|(_, hit)| hit.kind == Kind::Finding) {
        for cite in &hit.cites {
            let (file, digest) = cite.split_once('#').unwrap_or((cite, ""));
            let file = path::below(cites::as_cited(&project.root), file).unwrap_or(file);
            cited.extend(is_inside(file).then(|| (position, file.to_string(), digest.to_string())));
        }
    }
    if cited.is_empty() {
        return Ok(());
    }
    let mut paths = String::new();
    for (position, file, digest) in &cited {
        paths.extend([file, "\0", file.split('/').next().unwrap_or(file), "\0", &hits[*position].path, "\0"]);
        if !digest.is_empty() {
            workspace.want(plan_file(&path::join(&project.root, file)));
        }
    }
    let stamps =
        batch::bytes(workspace.ask(Query::Stamps { root: project.root.clone(), paths: paths.into() })?.into_owned());
    let stamps: Vec<batch::Stamp> = batch::stamps(&stamps).collect();

    let mut doubtful = Vec::new();
    for ((position, file, digest), [now, top, source]) in cited.iter().zip(stamps.as_chunks().0) {
        let hit = &mut hits[*position];
        let since = began(&hit.plan).unwrap_or((source.modified_ms / 1000.0) as i64);
        if now.size < 0.0 {
            // Otherwise it may be a path from some folder below the root.
            let was_here = !digest.is_empty() || (file.contains('/') && top.size >= 0.0);
            if was_here { add(&mut hit.gone, file) } else { doubtful.push((*position, file, since, false)) }
        } else if !digest.is_empty() {
            if digest_of(project, file)?.as_ref() != Some(digest) {
                add(&mut hit.changed, file);
            }
        } else if (now.modified_ms / 1000.0) as i64 > since {
            doubtful.push((*position, file, since, true));
        }
    }
    let Some(earliest) = doubtful.iter().map(|(_, _, since, _)| *since).min() else { return Ok(()) };
    // A checkout gives a file a new time and no new contents, so git has the last word.
    let changes = changes_since(project, earliest, doubtful.iter().map(|(_, file, ..)| git::literal(file)).collect())?;
    for (position, file, since, exists) in doubtful {
        let is_later = |(time, name): &(i64, String)| name == file && *time > since;
        if changes.as_ref().map_or(exists, |changes| changes.iter().any(is_later)) {
            add(if exists { &mut hits[position].changed } else { &mut hits[position].gone }, file);
        }
    }
    Ok(())
}

fn add(files: &mut Vec<String>, file: &String) {
    files.extend((!files.contains(file)).then(|| file.clone()));
}

/// When each of these files changed; what is not committed changed last of all. None without git.
fn changes_since(project: &Project, since: i64, files: Vec<String>) -> Result<Option<Vec<(i64, String)>>> {
    if project.repository.is_none() {
        return Ok(None);
    }
    let log = Git::new(&project.root, &["log", "--no-show-signature", "--format=%x01%ct", "--name-only", "--relative"]);
    let log = log.args(["--no-renames", "-z", &format!("--max-age={since}"), "--"]).args(&files);
    let dirty = Git::new(&project.root, &["diff", "--name-only", "--relative", "--no-renames", "-z", "HEAD", "--"]);
    let dirty = dirty.args(&files);
    dirty.start(project.workspace);
    let (Some(log), Some(dirty)) = (log.output(project.workspace)?, dirty.output(project.workspace)?) else {
        return Ok(None);
    };
    let (mut time, mut changes) = (i64::MAX, Vec::new());
    for word in dirty.split('\0').chain(log.split('\0')).map(|word| word.trim_start_matches('\n')) {
        match word.strip_prefix('\x01') {
            Some(seconds) => time = seconds.trim().parse().unwrap_or(0),
            None => changes.push((time, word.to_string())),
        }
    }
    Ok(Some(changes))
}
