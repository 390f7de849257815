//! At close: the few lines of LESSONS.md and SYSTEM.md that want an edit.

use super::changelog::Change;
use super::entry::{Kind, Passage};
use super::read::Source;
use super::terms::{Analyzer, Term, shared};
use super::{CHANGELOG, FINDINGS, changelog, cites};
use crate::base::markdown::Document;
use crate::base::text::{clip, one_line};
use crate::formats::shared::PlansFolder;
use crate::formats::{Location, shared as files};
use crate::world::error::Result;
use crate::world::project::Project;

const MOST_NOTICES: usize = 8;
/// Twice what the files may hold. Lessons are compared in pairs, so this bounds the time.
const MOST_ENTRIES: usize = 600;

pub fn notices(project: &Project, plan: &Location) -> Result<Vec<String>> {
    let mut analyzer = Analyzer::default();
    let mut notices = repeats(&read(&project.shared_document(files::LESSONS)?, &mut analyzer));
    let atlas = read(&project.shared_document(files::SYSTEM)?, &mut analyzer);
    let findings = read(&plan.read_or_seed(FINDINGS)?, &mut analyzer);
    let place = |entry: &Passage| format!("plans/SYSTEM.md:{} (\"{}\")", entry.line, short(&entry.text, 100));

    for (note, terms) in findings.iter().filter(|(entry, _)| entry.text.contains("[CONTRADICTED")).take(MOST_NOTICES) {
        let nearest =
            atlas.iter().rev().map(|(entry, its)| (shared(terms, its), entry)).max_by_key(|(count, _)| *count);
        let line = nearest.filter(|(count, _)| *count > 0).map_or("plans/SYSTEM.md".into(), |(_, entry)| place(entry));
        notices.push(format!("Update {line}: {}", short(&note.text, 200)));
    }
    let log = plan.read_or_seed(CHANGELOG)?;
    let mut removed = std::collections::BTreeSet::new();
    for change in log.lines().filter_map(|line| Change::parse(changelog::data(&line)?).ok()) {
        removed.remove(change.path);
        removed
            .extend(change.operation.starts_with("DELETE").then_some(change.path).or(renamed_from(change.operation)));
    }
    let outdated = atlas.iter().filter_map(|(entry, _)| {
        let file = cites::paths(&entry.text).into_iter().find(|file| removed.contains(file.as_str()))?;
        Some(format!("Update {}: this plan removed {file}", place(entry)))
    });
    notices.extend(outdated.take(MOST_NOTICES));
    Ok(notices)
}

pub(super) fn renamed_from(operation: &str) -> Option<&str> {
    Some(operation.split_once("RENAME(")?.1.split_once('→')?.0.trim())
}

fn read(document: &Document, analyzer: &mut Analyzer) -> Vec<(Passage, Vec<Term>)> {
    let mut drafts = Vec::new();
    Source { plan: "", file: "", first_line: 0 }.prose(document, Kind::Lesson, &mut drafts);
    drafts.drain(..drafts.len().saturating_sub(MOST_ENTRIES));
    let with_terms = |entry: Passage| {
        let untagged = entry.text.strip_prefix('[').and_then(|rest| rest.split_once("] "));
        let terms = analyzer.set(untagged.map_or(&entry.text, |(_, text)| text));
        (entry, terms)
    };
    drafts.into_iter().map(|draft| draft.entry).map(with_terms).collect()
}

fn repeats(lessons: &[(Passage, Vec<Term>)]) -> Vec<String> {
    let repeat = |(position, (later, terms)): (usize, &(Passage, Vec<Term>))| {
        let is_alike = |(_, its): &&(Passage, Vec<Term>)| {
            let (count, both) = (shared(terms, its), terms.len() + its.len());
            count * 2 == both && count > 0 || count >= 3 && count * 20 >= both * 6
        };
        let (earlier, _) = lessons[..position].iter().find(is_alike)?;
        let texts = [earlier, later].map(|entry| short(&entry.text, 80));
        Some(format!(
            "Merge plans/LESSONS.md:{} and :{}, which repeat: \"{}\", \"{}\"",
            earlier.line, later.line, texts[0], texts[1]
        ))
    };
    lessons.iter().enumerate().filter_map(repeat).take(MOST_NOTICES).collect()
}

fn short(text: &str, limit: usize) -> String {
    clip(&one_line(text), limit)
}
