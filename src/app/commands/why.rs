use super::prelude::*;
use crate::base::text::{is_number, some_of};
use crate::knowledge::recall::why::{Story, why};

/// Of each list; `--json` has them all.
const SHOWN: usize = 10;

pub(super) const COMMAND: Command = Command {
    name: "why",
    forms: &["why <path>[:<line>]"],
    about: "Show the decisions, steps and commits behind a file or a line",
    flags: &[],

    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let word = call.word("the path")?.trim();
    let numbered = word.rsplit_once(':').filter(|(_, line)| is_number(line));
    let (name, line) = numbered.map_or((word, None), |(name, line)| (name, Some(line.parse().unwrap_or(usize::MAX))));
    let project = Project::find(call.workspace)?;
    let whole = call.workspace.resolve(name);
    let file = crate::base::path::below(&project.root, &whole).filter(|_| !name.is_empty());
    let file = file.ok_or_else(|| call.misuse(&format!("\"{name}\" is not a path inside the project")))?;
    let story = why(&project, file, line)?;
    let mut reply = told(&project, &story);
    if reply.text.is_empty() {
        say!(reply, "No anchor, plan or commit speaks of {word}.");
    }
    story.skipped.iter().for_each(|why| reply.warn(why));
    if call.workspace.json.get() {
        reply.data = json!(story);
    }
    Ok(reply)
}

fn told(project: &Project, story: &Story) -> Reply {
    let mut reply = Reply::default();
    if !story.earlier_names.is_empty() {
        say!(reply, "Earlier called {}.", some_of(&story.earlier_names));
    }
    let anchors = story.anchors.iter().map(|anchor| {
        let is_known = story.decisions.iter().any(|hit| hit.plan == anchor.plan && hit.id == anchor.id);
        let remark = match (anchor.stale, is_known) {
            (true, _) => " (stale)",
            (_, false) => " (no record of it here)",
            _ => "",
        };
        let name = [&anchor.plan, "/", &anchor.id].concat();
        format!("- line {}: {}{remark} {}", anchor.line, name.trim_start_matches('/'), anchor.comment)
    });
    let commits = story.commits.iter().map(|commit| {
        let tag = commit.tag.as_ref().map(|tag| format!(" [{tag}]")).unwrap_or_default();
        format!("- {} {}{tag} {}", commit.hash, commit.date, commit.subject)
    });
    let lists: [(&str, Vec<String>); 4] = [
        ("Anchors", anchors.collect()),
        ("Decisions and dead ends", story.decisions.iter().map(|hit| hit.shown(project)).collect()),
        ("Steps", story.steps.iter().map(|hit| hit.shown(project)).collect()),
        ("Commits", commits.collect()),
    ];
    for (heading, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
        say!(reply, "{heading}:");
        items.iter().take(SHOWN).for_each(|item| reply.line(item.trim_end()));
        if items.len() > SHOWN {
            say!(reply, "- and {} more, which --json lists", items.len() - SHOWN);
        }
    }
    reply
}
