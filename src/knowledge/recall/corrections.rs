//! Finds the findings that a correction is about.

use super::cites;
use super::entry::{Draft, Kind};
use super::findings::INDEX;
use super::terms::{Analyzer, shared};
use crate::base::path;
use crate::base::text::{Loose, split_number};
use crate::formats::corrections;

const TAG: &str = "[CORRECTED";
/// Each note is compared with every finding, so this keeps the time linear.
const MOST_NOTES: usize = 100;

/// The note in this text, from its tag on.
pub fn note(text: &str) -> Option<&str> {
    text.match_indices('[').map(|(at, _)| &text[at..]).find(|rest| rest.begins(TAG))
}

/// `drafts` are one plan's.
pub(super) fn attach(drafts: &mut [Draft]) {
    let is_note = |draft: &Draft| note(&draft.entry.text).is_some() || corrections::parse(&draft.entry.text).is_some();
    let (notes, findings): (Vec<usize>, Vec<usize>) =
        (0..drafts.len()).filter(|at| drafts[*at].entry.kind == Kind::Finding).partition(|at| is_note(&drafts[*at]));
    for &position in notes.iter().rev().take(MOST_NOTES).rev() {
        let text = drafts[position].entry.text.clone();
        if let Some((which, said)) = corrections::parse(&text) {
            let is_earlier = |at: &&usize| **at < position && drafts[**at].entry.file == drafts[position].entry.file;
            let earlier: Vec<usize> = findings.iter().filter(is_earlier).copied().collect();
            if let Some(named) = corrections::named_in(earlier.iter().map(|at| drafts[*at].entry.text.as_str()), which)
            {
                add_sequel(&mut drafts[earlier[named]], said);
            }
            continue;
        }
        let said = note(&text).unwrap_or_default();
        let lead = text[..text.len() - said.len()].trim_end_matches(['*', ' ']);
        let said_alone = said.split_once(']').map_or(said, |(_, rest)| rest).trim_start_matches(['*', ':', ' ']);
        if !(lead.is_empty() || lead.ends_with(':') || drafts[position].more.begins("Correction")) {
            // It was written into the finding itself, where shortening could cut it off.
            if !said_alone.is_empty() {
                (drafts[position].entry.text, drafts[position].entry.sequel) = (lead.into(), said_alone.into());
            }
            continue;
        }
        for target in targets(drafts, &findings, position, said_alone) {
            add_sequel(&mut drafts[target], said_alone);
        }
    }
}

/// The latest comes first, and a topic file's copy of a note adds nothing.
fn add_sequel(finding: &mut Draft, said: &str) {
    let sequel = &mut finding.entry.sequel;
    if !sequel.contains(said) {
        *sequel = [said, if sequel.is_empty() { "" } else { "; " }, sequel].concat();
        sequel.truncate(sequel.floor_char_boundary(1000));
    }
}

fn targets(drafts: &[Draft], findings: &[usize], position: usize, said: &str) -> Vec<usize> {
    let all = |is: &dyn Fn(&Draft) -> bool| findings.iter().copied().filter(|at| is(&drafts[*at])).collect::<Vec<_>>();
    let is_topic = |file: &str| file.ends_with(".md") && path::folders(file).last() == Some("findings");
    let number = said.after("Finding ").and_then(split_number).and_then(|(number, _)| number.checked_sub(1));
    let by_number = number.and_then(|number| all(&|draft| draft.more == INDEX).get(number as usize).copied());
    let line = by_number.map_or("", |at| &drafts[at].entry.text);
    let title = line.strip_prefix('[').and_then(|rest| rest.split_once("](")).map(|(title, _)| format!(": {title} — "));

    let mut topics = cites::paths(if by_number.is_some() { line } else { said });
    topics.retain(|file| file.ends_with(".md"));
    topics.extend(Some(drafts[position].entry.file.clone()).filter(|file| is_topic(file)));
    topics.truncate(4);
    let is_label = |word: &&str| word.strip_prefix('F').and_then(|n| split_number(n.trim_start_matches('-'))).is_some();
    let labels: Vec<&str> = words(said).take(20).filter(is_label).collect();
    let mut named = all(&|Draft { entry, .. }| {
        let is_in = |topic: &String| {
            let name = ["findings/", path::name(topic)].concat();
            entry.file.ends_with(&name) || entry.text.contains(&name)
        };
        topics.iter().any(is_in)
            || title.as_ref().is_some_and(|title| entry.text.contains(title))
            || words(&entry.text).next().is_some_and(|first| labels.contains(&first))
    });
    named.extend(by_number);
    if !named.is_empty() {
        return named;
    }
    // It names none, so it is taken for the one with most of its words.
    let mut analyzer = Analyzer::default();
    let terms = analyzer.set(said);
    let overlaps = findings.iter().map(|at| (shared(&analyzer.set(&drafts[*at].entry.text), &terms), *at));
    overlaps.max().filter(|(count, _)| *count >= 2 && count * 5 >= terms.len()).map(|(_, at)| at).into_iter().collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').filter(|word| !word.is_empty())
}
