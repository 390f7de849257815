//! The decisions, steps and commits behind a file or one of its lines.

use serde::Serialize;

use super::{Hit, Kind, MOST_HITS, Search, unmarked, upkeep};
use crate::base::path;
use crate::base::text::{clip, fits, one_line};
use crate::formats::shared::PlanId;
use crate::knowledge::memory::anchors::Anchor;
use crate::knowledge::memory::{anchors, comment_style};
use crate::world::error::{Result, refused, tolerate};
use crate::world::git;
use crate::world::git::Git;
use crate::world::project::Project;

/// An anchor further above a line than this is about other code.
const REACH: usize = 40;
const MOST_COMMITS: usize = 200;
const LOG: [&str; 3] = ["log", "--no-show-signature", "--format=%x01%H%x02%as%x02%s%x02%b%x02"];

#[derive(Default, Serialize)]
pub struct Story {
    /// What the file was called before, latest first.
    pub earlier_names: Vec<String>,
    pub anchors: Vec<Anchored>,
    /// Also pivots and failed attempts.
    pub decisions: Vec<Hit>,
    pub steps: Vec<Hit>,
    /// Newest first.
    pub commits: Vec<Commit>,
    pub skipped: Vec<String>,
}

#[derive(Serialize)]
pub struct Anchored {
    pub line: usize,
    pub plan: String,
    pub id: String,
    pub stale: bool,
    /// What the comment says after the id.
    pub comment: String,
}

#[derive(Serialize)]
pub struct Commit {
    pub hash: String,
    pub date: String,
    pub subject: String,
    /// `plan-<date>-<id>/iter-N/step-M`, from the subject or a trailer.
    pub tag: Option<String>,
}

/// `file` is from the project's root.
pub fn why(project: &Project, file: &str, line: Option<usize>) -> Result<Story> {
    let workspace = project.workspace;
    let follow = Git::new(&project.root, &LOG).args(["--follow", "--name-only", "--relative", "-z"]);
    let follow = follow.args([&format!("--max-count={MOST_COMMITS}"), "--", &git::literal(file)]);
    let in_git = project.repository.is_some();
    if in_git {
        follow.start(workspace);
    }
    let whole = path::join(&project.root, file);
    let is_folder = workspace.is_dir(&whole)?;
    let source = if is_folder { None } else { workspace.source(&whole)? };
    let exists = is_folder || source.is_some();
    let style = comment_style::of(file).unwrap_or(comment_style::ANY);
    let (document, mut found) = anchors::in_file(source.unwrap_or_default(), style);
    if let Some(line) = line {
        if !(1..=document.line_count()).contains(&line) {
            let message = format!("{file} has {} line(s), so there is no line {line}", document.line_count());
            return Err(refused(message, "Give one of them, or the path alone."));
        }
        found.retain(|anchor| anchor.line <= line && line - anchor.line <= REACH);
        let nearest = found.last().map_or(0, |anchor| anchor.line);
        // Anchors may stand in a stack above the same code.
        found.retain(|anchor| nearest - anchor.line <= 2);
    }
    let anchored = |anchor: Anchor| {
        let said = document.text()[anchor.end..].lines().next().unwrap_or_default().replace(anchors::STALE, "");
        let comment = clip(&one_line(said.trim_start_matches([':', ' ']).trim_end_matches(['*', '/', '-', '>'])), 200);
        Anchored { line: anchor.line, plan: anchor.prefix, id: anchor.id, stale: anchor.stale, comment }
    };
    let mut story = Story { anchors: found.into_iter().take(MOST_HITS).map(anchored).collect(), ..Story::default() };

    let log = if in_git { follow.output(workspace)?.unwrap_or_default() } else { String::new() };
    let mut names = vec![file.to_string()];
    for name in log.split('\x01').filter_map(|record| record.rsplit('\x02').next()).flat_map(|list| list.split('\0')) {
        add_name(&mut names, if is_folder { "" } else { name.trim_start_matches('\n') });
    }
    story.commits = match line {
        Some(line) if in_git => commits(&log_of_line(project, file, line)?),
        _ => commits(&log),
    };
    story.steps = steps(project, &mut names)?;
    if line.is_some() && !log.is_empty() {
        let made_it =
            |step: &Hit| story.commits.iter().any(|commit| step.text.contains(&format!(" in {}", commit.hash)));
        story.steps.retain(made_it);
    }
    add_decisions(project, &mut story, &names, line.is_some())?;
    if !exists && story.commits.is_empty() && story.steps.is_empty() && story.decisions.is_empty() {
        return Err(refused(format!("there is no {file}, and no record of one"), "Check the path."));
    }
    story.earlier_names = names.split_off(1);
    Ok(story)
}

fn add_name(names: &mut Vec<String>, name: &str) {
    if !name.is_empty() && names.len() < 20 && names.iter().all(|known| known != name) {
        names.push(name.into());
    }
}

/// Blame finds the line as it was last committed, wherever later edits and renames have moved it.
fn log_of_line(project: &Project, file: &str, line: usize) -> Result<String> {
    let blame = Git::new(
        &project.root,
        &["blame", "--no-ignore-revs-file", "--porcelain", "-w", "-M", "-L", &format!("{line},{line}"), "--", file],
    );
    let blame = blame.output(project.workspace)?.unwrap_or_default();
    let mut head = blame.split([' ', '\n']);
    let name = blame.lines().find_map(|line| line.strip_prefix("filename "));
    let (Some(hash), Some(then), Some(name), Some(top)) = (head.next(), head.next(), name, &project.repository) else {
        return Ok(String::new());
    };
    let range = format!("-L{then},{then}:{name}");
    let log = Git::new(top, &LOG).args(["--no-patch", &format!("--max-count={MOST_COMMITS}"), &range, hash]);
    Ok(log.output(project.workspace)?.unwrap_or_default())
}

fn commits(log: &str) -> Vec<Commit> {
    let commit = |record: &str| {
        let [hash, date, subject, body, ..] = record.split('\x02').collect::<Vec<_>>()[..] else { return None };
        let brackets = [subject, body].into_iter().flat_map(|text| text.split('[').skip(1));
        let mut tags = brackets.filter_map(|rest| Some(rest.split_once(']')?.0));
        let tag = tags.find(|tag| tag.starts_with("iter-") || tag.starts_with("plan") && tag.contains('/'));
        let subject = clip(subject.replace(&format!("[{}]", tag.unwrap_or_default()), "").trim(), 200);
        Some(Commit { hash: hash.get(..7)?.into(), date: date.into(), subject, tag: tag.map(String::from) })
    };
    log.split('\x01').filter_map(commit).collect()
}

/// The changelogs' lines for the file. Those may know a rename that git does not.
fn steps(project: &Project, names: &mut Vec<String>) -> Result<Vec<Hit>> {
    loop {
        let search = Search { paths: names.clone(), kinds: vec![Kind::Step], limit: MOST_HITS, ..Search::default() };
        let mut steps = unmarked(project, &search)?.hits;
        let is_of =
            |step: &Hit, name: &String| step.text.strip_prefix(name).is_some_and(|rest| rest.starts_with([' ', '/']));
        steps.retain(|step| names.iter().any(|name| is_of(step, name)));
        steps.iter().filter_map(|step| upkeep::renamed_from(&step.text)).for_each(|name| add_name(names, name));
        if names.len() == search.paths.len() {
            steps.sort_by_cached_key(|step| (PlanId::parse(&step.plan).map(|id| id.sort_key()), step.line));
            steps.reverse();
            return Ok(steps);
        }
    }
}

fn add_decisions(project: &Project, story: &mut Story, names: &[String], is_for_line: bool) -> Result<()> {
    let decisions: Vec<_> = story.anchors.iter().map(|anchor| (anchor.plan.clone(), anchor.id.clone())).collect();
    let kinds = vec![Kind::Decision, Kind::Pivot, Kind::Attempt];
    let tagged = story.commits.iter().filter_map(|commit| commit.tag.as_ref()?.split('/').next());
    let tagged = tagged.filter(|plan| fits(plan, "plan-0000-00-00-xxxxxxxx")).map(|plan| &plan[plan.len() - 8..]);
    let plans = tagged.chain(story.steps.iter().map(|step| step.plan.as_str())).filter(|_| is_for_line);
    let by_path = Search { paths: names.into(), plans: plans.map(String::from).collect(), kinds, ..Search::default() };
    let by_anchor = Search { decisions, kinds: by_path.kinds.clone(), limit: MOST_HITS, ..Search::default() };
    // For a line, only the plans that wrote it count.
    let searches = [(!by_anchor.decisions.is_empty(), by_anchor), (!is_for_line || !by_path.plans.is_empty(), by_path)];
    for (_, search) in searches.iter().filter(|(applies, _)| *applies) {
        let Ok(found) = tolerate(unmarked(project, search))? else { continue };
        for hit in found.hits {
            let is_same = |known: &Hit| known.plan == hit.plan && known.id == hit.id && hit.id.starts_with("D-");
            if !story.decisions.iter().any(is_same) {
                story.decisions.push(hit);
            }
        }
        story.skipped = found.skipped;
    }
    Ok(())
}
