//! Keeps plans out of git, all but the anchor manifest.

use crate::base::markdown::{Document, InvalidUtf8, Line};
use crate::base::path;
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;
use crate::world::workspace::plan_file;

const FILE: &str = ".gitignore";
const CONTENTS: &str = "plans/*";
const MANIFEST: &str = "!plans/ANCHORS.md";
const WHOLE_FOLDER: [&str; 4] = ["plans/", "/plans/", "plans", "/plans"];
const ALL_CONTENTS: [&str; 4] = [CONTENTS, "/plans/*", "plans/**", "/plans/**"];
/// All that is ignored where a team commits its plans.
const MACHINE_LOCAL: [&str; 4] = ["plans/.current_plan", "plans/.lock*", "plans/.journal", "plans/.local/"];

fn location(project: &Project) -> String {
    path::join(&project.root, FILE)
}

pub fn want(project: &Project) {
    project.workspace.want(plan_file(&location(project)));
}

/// A plan is worth more than its rules, so where they cannot be added there is only a warning.
fn read_or_warn(project: &Project, wanted: &[&str]) -> Result<Option<Document>> {
    let cause = match tolerate(project.settings_file(FILE, InvalidUtf8::Allow))? {
        Ok(Some(rules)) if rules.newline == "\r" => format!("git cannot read {FILE}, whose lines end in a lone CR"),
        Ok(rules) => return Ok(Some(rules.unwrap_or_default())),
        Err(error) => error.message,
    };
    project.workspace.warn(format!("{cause}. Add `{}` to it yourself.", wanted.join("` and `")));
    Ok(None)
}

pub fn update(project: &Project) -> Result<()> {
    let Some(rules) = read_or_warn(project, &[CONTENTS, MANIFEST])? else { return Ok(()) };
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
pub fn ignore_unless_tracked(project: &Project, wanted: &[&str]) -> Result<()> {
    let pathspecs: Vec<&str> = wanted.iter().map(|rule| rule.trim_start_matches('/')).collect();
    if project.tracks(&pathspecs)? {
        return Ok(());
    }
    let Some(rules) = read_or_warn(project, wanted)? else { return Ok(()) };
    let has = |rule: &str| rules.lines().any(|line| line.raw.trim() == rule);
    let covers_plans = WHOLE_FOLDER.iter().chain(&ALL_CONTENTS).any(|rule| has(rule));
    let mut edit = rules.edit();
    for rule in wanted.iter().filter(|rule| !(has(rule) || covers_plans && rule.starts_with("plans/"))) {
        edit.append_lines(rule);
    }
    project.workspace.write_optional(&location(project), edit.apply())
}

fn plans_are_tracked(project: &Project) -> Result<bool> {
    Ok(project.workspace.is_dir(&project.plans)? && project.tracks(&["plans", ":(exclude)plans/ANCHORS.md"])?)
}
