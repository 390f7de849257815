//! Keeps plans out of git, all but the anchor manifest.

use crate::boundary::Answer;
use crate::error::{Result, tolerate};
use crate::markdown::{Document, Line};
use crate::path;
use crate::project::Project;
use crate::reply::Reply;
use crate::workspace::plan_file;

const CONTENTS: &str = "plans/*";
const MANIFEST: &str = "!plans/ANCHORS.md";
const WHOLE_FOLDER: [&str; 4] = ["plans/", "/plans/", "plans", "/plans"];
const ALL_CONTENTS: [&str; 4] = [CONTENTS, "/plans/*", "plans/**", "/plans/**"];
/// All that is ignored where a team commits its plans.
const MACHINE_LOCAL: [&str; 4] = ["plans/.current_plan", "plans/.lock*", "plans/.journal", "plans/.local/"];

fn location(project: &Project) -> String {
    path::join(&project.root, ".gitignore")
}

pub fn want(project: &Project) {
    project.workspace.want(plan_file(&location(project)));
}

fn read_for_update(project: &Project) -> Result<Option<Document>> {
    if let Answer::File { real, .. } = &*project.workspace.ask(plan_file(&location(project)))? {
        project.refuse_cloned_link(".gitignore", real.as_deref())?;
    }
    project.workspace.document(&location(project))
}

/// A plan is worth more than this rule, so a failure here is only a warning.
pub fn update(project: &Project, reply: &mut Reply) -> Result<()> {
    let rules = match tolerate(read_for_update(project))? {
        Ok(rules) => rules.unwrap_or_else(|| Document::parse(Vec::new())),
        Err(error) => {
            reply.warn(&format!("{}. Add `{CONTENTS}` and `{MANIFEST}` to it yourself.", error.message));
            return Ok(());
        }
    };
    let lines_saying = |wanted: &'static [&str]| {
        let says = move |line: &Line| wanted.contains(&line.raw.trim());
        rules.lines().filter(says).collect::<Vec<_>>()
    };
    // Git never looks inside an ignored folder, so these would hide the manifest.
    let whole_folder = lines_saying(&WHOLE_FOLDER);
    let contents = lines_saying(&ALL_CONTENTS).pop();
    let manifest = lines_saying(&[MANIFEST, "!/plans/ANCHORS.md"]).pop();
    let pair = format!("{CONTENTS}\n{MANIFEST}");

    let mut edit = rules.edit();
    let mut superfluous = &whole_folder[..];
    match (contents, manifest, whole_folder.split_first()) {
        (Some(contents), Some(manifest), _) if manifest.index > contents.index => {}
        (Some(contents), ..) => {
            edit.insert_lines(contents.index + 1, MANIFEST);
        }
        (None, Some(manifest), _) => {
            edit.insert_lines(manifest.index, CONTENTS);
        }
        (None, None, Some((first, others))) => {
            edit.replace_lines(first.index..first.index + 1, pair);
            superfluous = others;
        }
        (None, None, None) if !lines_saying(&MACHINE_LOCAL).is_empty() || plans_are_tracked(project)? => {
            for rule in MACHINE_LOCAL.iter().filter(|rule| rules.lines().all(|line| line.raw.trim() != **rule)) {
                edit.append_lines(rule);
            }
        }
        (None, None, None) => {
            edit.append_lines(pair);
        }
    }
    for line in superfluous {
        edit.delete(line.whole());
    }
    project.workspace.write_optional(&location(project), edit.apply())
}

/// Adds the rules for a light plan's files, unless git tracks such files or ignores all of `plans/`.
pub fn ignore_unless_tracked(project: &Project, wanted: &[&str], reply: &mut Reply) -> Result<()> {
    let pathspecs: Vec<&str> = wanted.iter().map(|rule| rule.trim_start_matches('/')).collect();
    if project.repository.is_some() && project.tracks(&pathspecs)? {
        return Ok(());
    }
    let rules = match tolerate(read_for_update(project))? {
        Ok(rules) => rules.unwrap_or_else(|| Document::parse(Vec::new())),
        Err(error) => {
            reply.warn(&format!("{}. Add `{}` to it yourself.", error.message, wanted.join("`, `")));
            return Ok(());
        }
    };
    let has = |rule: &str| rules.lines().any(|line| line.raw.trim() == rule);
    let covers_plans = WHOLE_FOLDER.iter().chain(&ALL_CONTENTS).any(|rule| has(rule));
    let mut edit = rules.edit();
    for rule in wanted.iter().filter(|rule| !(has(rule) || covers_plans && rule.starts_with("plans/"))) {
        edit.append_lines(rule);
    }
    project.workspace.write_optional(&location(project), edit.apply())
}

/// Whether plan files stay out of git, so that a check's output may be quoted in them.
pub fn plans_are_private(project: &Project) -> Result<bool> {
    let rules = tolerate(project.workspace.document(&location(project)))?.ok().flatten();
    let hides = |line: Line| WHOLE_FOLDER.iter().chain(&ALL_CONTENTS).any(|rule| line.raw.trim() == *rule);
    Ok(rules.is_some_and(|rules| rules.lines().any(hides)) && !plans_are_tracked(project)?)
}

fn plans_are_tracked(project: &Project) -> Result<bool> {
    Ok(project.workspace.is_dir(&project.plans)? && project.tracks(&["plans", ":(exclude)plans/ANCHORS.md"])?)
}
