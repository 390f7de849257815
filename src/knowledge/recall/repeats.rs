//! Shows once what is written in several places.

use super::terms::{Analyzer, Term, shared};
use super::{Hit, Kind, corrections, wording};
use crate::base::path;
use crate::base::text::{cut, unlinked};
use crate::formats::shared::ANCHORS;

/// A hit and its words.
pub type Worded = (Hit, Vec<Term>);

/// Adds a hit, unless it repeats one that is there. Of two copies, the one that says more keeps the better rank.
pub fn add(hits: &mut Vec<Worded>, hit: Hit, analyzer: &mut Analyzer) {
    let hit = Hit { text: unlinked(&hit.text), ..hit };
    let words = analyzer.set(&hit.text);
    let new = (hit, words);
    let is_copy =
        |known: &&mut Worded| repeats(&new, known) || corrects(&new.0, &known.0) || corrects(&known.0, &new.0);
    match hits.iter_mut().find(is_copy) {
        None => hits.push(new),
        Some(known) if worth(&new) > worth(known) => *known = (Hit { rank: known.0.rank, ..new.0 }, new.1),
        Some(_) => {}
    }
}

fn repeats((hit, words): &Worded, (other, its_words): &Worded) -> bool {
    let (fewer, more) = (words.len().min(its_words.len()), words.len().max(its_words.len()));
    let common = shared(words, its_words);
    if hit.plan != other.plan && hit.kind == Kind::Lesson && other.kind == Kind::Lesson {
        return wording::is_same(untagged(&hit.text), untagged(&other.text));
    } else if hit.plan != other.plan || hit.kind == Kind::Step {
        return words == its_words && wording::is_same(&hit.text, &other.text);
    } else if hit.id.starts_with("D-") && other.id.starts_with("D-") {
        return hit.id == other.id;
    }
    let is_alike = if hit.path != other.path {
        // A finding may quote an error, and is not that error again.
        let may_abridge = hit.kind == other.kind || [hit.kind, other.kind].contains(&Kind::Summary);
        fewer > 0 && common * 10 >= 8 * if may_abridge { fewer } else { more }
    } else {
        other.kind == Kind::Finding && fewer > 2 && common == fewer || words == its_words
    };
    is_alike && !wording::disagree(&hit.text, &other.text, words == its_words)
}

/// A lesson as a summary has it, without its importance or an archive's mark.
fn untagged(lesson: &str) -> &str {
    let text = lesson.strip_prefix("[I:").and_then(|rest| rest.split_once("] ")).map_or(lesson, |(_, text)| text);
    text.split(" [close: ").next().unwrap_or(text)
}

fn corrects(note: &Hit, finding: &Hit) -> bool {
    let said = corrections::note(&note.text).and_then(|note| note.split_once("] "));
    // A light plan's section in FINDINGS.md goes by another name than the plan.
    let said = said.filter(|_| note.plan == finding.plan).or(crate::formats::corrections::parse(&note.text));
    said.is_some_and(|(_, said)| finding.then.contains(cut(said, 60)))
}

fn worth((hit, words): &Worded) -> impl Ord {
    let is_noted = hit.cites.iter().any(|cite| cite.contains('#'));
    (!hit.then.is_empty(), hit.kind != Kind::Summary, path::name(&hit.path) != ANCHORS, is_noted, words.len())
}
