//! What is untidy among a plan's own files.

use std::collections::BTreeSet;

use super::changelog::{self, Change, UNCOMMITTED};
use super::{
    CHANGELOG, CHECKPOINTS_DIR, DECISIONS, FINDINGS, FINDINGS_DIR, PLAN, PROGRESS, STATE, SUMMARY, VERIFICATION,
    is_placeholder_line, plan,
};
use crate::base::path;
use crate::base::text::split_number;
use crate::formats::{Leftover, Location};
use crate::model::Operation;
use crate::world::error::Result;

fn leftover(location: &Location, name: &str, line: usize, message: String) -> Leftover {
    Leftover { file: location.project.relative(&location.path(name)), line, message }
}

/// The lines of the changelog that call a file uncommitted, although git has it.
pub fn stale_uncommitted(location: &Location, is_committed: &dyn Fn(&str) -> Result<bool>) -> Result<Vec<Leftover>> {
    let log = location.read(CHANGELOG)?.unwrap_or_default();
    let (mut settled, mut found) = (BTreeSet::new(), Vec::new());
    for (line, change) in
        log.lines().rev().filter_map(|line| Some((line, Change::parse(changelog::data(&line)?).ok()?)))
    {
        if change.commit != UNCOMMITTED
            || matches!(Operation::parse(change.operation), Operation::Revert | Operation::Delete(_))
        {
            settled.insert(change.path);
        } else if !settled.contains(change.path) && is_committed(change.path)? {
            found.push(leftover(
                location,
                CHANGELOG,
                line.number(),
                format!("{} is logged as uncommitted, but git has it", change.path),
            ));
        }
    }
    found.reverse();
    Ok(found)
}

pub fn budget_claims(location: &Location, added: usize) -> Result<Vec<Leftover>> {
    let document = location.read(PLAN)?.unwrap_or_default();
    let claims = plan::budget(&document)
        .into_iter()
        .filter(|claim| claim.label == plan::FILES_ADDED && added > claim.used as usize);
    Ok(claims
        .map(|claim| {
            leftover(
                location,
                PLAN,
                claim.line.number(),
                format!("the budget says {} file(s) added, and the diff has {added}", claim.used),
            )
        })
        .collect())
}

pub fn stray_files(location: &Location) -> Result<Vec<Leftover>> {
    let mut items = Vec::new();
    let mut stray = |folder: &str, name: &str, message: &str| {
        items.push(leftover(location, &path::join(folder, name), 1, message.into()));
    };
    let index = location.read_or_seed(FINDINGS)?;
    let (mut topics, mut mentioned) = (BTreeSet::new(), BTreeSet::new());
    topics.extend(location.markdown_in(FINDINGS_DIR)?);
    mentioned.extend(index.text().split(|c: char| c.is_whitespace() || "/\\()[]<>`#,".contains(c)));
    for name in &topics {
        let document = location.read(&path::join(FINDINGS_DIR, name))?;
        let says = |line: crate::base::markdown::Line| {
            !line.is_blank() && !line.text.starts_with('#') && !is_placeholder_line(&line)
        };
        let original = name.trim_end_matches(".md").rsplit_once('-').filter(|(_, copy)| split_number(copy).is_some());
        let clashes = original.is_some_and(|(stem, _)| topics.contains(&format!("{stem}.md")));
        if !document.is_some_and(|document| document.lines().any(says)) {
            stray(FINDINGS_DIR, name, "this finding is empty");
        } else if clashes && !mentioned.contains(name.rsplit(' ').next().unwrap_or(name)) {
            stray(FINDINGS_DIR, name, "its name clashed with another finding's, and the index does not list it");
        }
    }
    let mut citing = String::new();
    for file in [STATE, PLAN, DECISIONS, PROGRESS, VERIFICATION, SUMMARY, CHANGELOG] {
        citing.extend(location.read(file)?.map(|document| document.text().to_string()));
    }
    for name in location.markdown_in(CHECKPOINTS_DIR)? {
        if !citing.contains(crate::base::text::cut(&name, "cp-000".len())) {
            stray(CHECKPOINTS_DIR, &name, "no file of the plan cites this checkpoint");
        }
    }
    Ok(items)
}
