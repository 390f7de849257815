//! Reads a reviewer's verdict. Whatever is in doubt is no verdict.

use crate::base::markdown::{Document, Line};
use crate::base::text::{Loose, is_number, unmarked};

/// What may stand before "verdict" in its label.
const LABEL_WORDS: &str = "final overall my the our review reviewer s plan round iteration updated revised";
/// What may follow APPROVE. No list of conditions could be complete, so any other word leaves it in doubt.
const PRAISE: &str = "lgtm looks good great sound solid ready to for go ship it implement implementation proceed as is \
                      written the this plan and well done work";
/// Praise only as whole phrases.
const ALL_CLEAR: &str = "NO_BLOCKERS|NO_BLOCKING_ISSUES|NO_ISSUES|NO_CONCERNS|NO_CHANGES_NEEDED|ALL_ISSUES_ADDRESSED|\
                         ALL_ISSUES_RESOLVED|ALL_CONCERNS_ADDRESSED";
const CONDITIONS: &str = "if only once after when unless provided providing assuming subject conditional pending but";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Approve,
    RequestChanges,
    NeedsDiscussion,
}

impl Verdict {
    pub const ALL: [Self; 3] = [Self::Approve, Self::RequestChanges, Self::NeedsDiscussion];

    pub fn name(self) -> &'static str {
        ["APPROVE", "REQUEST_CHANGES", "NEEDS_DISCUSSION"][self as usize]
    }
}

/// The last verdict, outside code, comments, quotations and empty boxes. A line that only lists the choices is passed
/// over. An approval counts only if nothing around it or after it takes it back.
pub fn of(feedback: &Document) -> Option<Verdict> {
    let counts = |line: &Line| {
        let is_unticked = line.item().and_then(|item| item.mark).is_some_and(|mark| mark.trim().is_empty());
        !line.fenced && !line.is_blank() && !line.text.trim_start().starts_with('>') && !is_unticked
    };
    let lines: Vec<Line> = feedback.lines().filter(counts).collect();
    let text = |at: usize| lines.get(at).map_or("", |line| line.item().map_or(line.text, |item| item.text));
    let mut is_doubted = false;
    for at in (0..lines.len()).rev() {
        let Some((lead, value)) = labelled(text(at)) else {
            is_doubted |= names_refusal(text(at));
            continue;
        };
        let (value, end) = if unmarked(value).is_empty() { (text(at + 1), at + 1) } else { (value, at) };
        if named(value) == Verdict::ALL.len() {
            continue;
        }
        let verdict = choice(value);
        if !is_label(lead) && verdict.is_none_or(|verdict| verdict == Verdict::Approve) {
            is_doubted = true;
            continue;
        }
        let above = text(at.wrapping_sub(1));
        let is_option = lines[at].item().is_some() && at > 0 && lines[at - 1].item().is_some() && names_refusal(above);
        let is_hedged = leads_up(above) || words(text(end + 1)).next().is_some_and(|word| is_in(word, CONDITIONS));
        return verdict.filter(|verdict| *verdict != Verdict::Approve || !(is_doubted || is_option || is_hedged));
    }
    None
}

pub fn on_line(line: &str) -> Option<Verdict> {
    choice(labelled(line)?.1)
}

/// What stands before the word "verdict", and after its colon. A title such as `## Final Verdict` needs no colon.
fn labelled(line: &str) -> Option<(&str, &str)> {
    let split = |(at, word): (usize, &str)| {
        let (lead, rest) = (&line[..at], line[at + word.len()..].trim_start_matches(['*', '_', ' ']));
        let is_title = || rest.trim().is_empty() && is_label(lead);
        Some((lead, rest.strip_prefix([':', '：']).or_else(|| is_title().then_some(""))?))
    };
    line.to_ascii_lowercase().match_indices("verdict").find_map(split)
}

/// Whether "verdict" after `lead` starts a statement, and is not spoken of within a sentence.
fn is_label(lead: &str) -> bool {
    let sentence = lead.rsplit(['.', '!']).next().unwrap_or_default();
    !sentence.contains(['~', '"', '“']) && words(sentence).all(|word| is_number(word) || is_in(word, LABEL_WORDS))
}

/// Whether this line is a promise or a condition that the next one finishes: `Once that is fixed I will give:`.
fn leads_up(line: &str) -> bool {
    let sentence = line.rsplit(". ").next().unwrap_or_default();
    let is_open =
        unmarked(sentence).ends_with([':', ',']) || words(sentence).last().is_some_and(|it| is_in(it, "give be say"));
    is_open && words(sentence).any(|word| is_in(word, "if once when will would cannot not"))
}

fn names_refusal(line: &str) -> bool {
    let line = line.replace("\\_", "_").replace(' ', "_");
    Verdict::ALL[1..].iter().any(|verdict| line.contains(verdict.name())) && named(&line) < Verdict::ALL.len()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

fn spelled(value: &str) -> String {
    value.to_ascii_uppercase().replace("\\_", "_").replace([' ', '-'], "_")
}

fn named(value: &str) -> usize {
    let value = spelled(value);
    Verdict::ALL.iter().filter(|verdict| value.contains(verdict.name())).count()
}

fn choice(value: &str) -> Option<Verdict> {
    let text = spelled(value.trim_start_matches(|c: char| !c.is_alphanumeric() && !matches!(c, '~' | '❌' | '✗')));
    let refused = text.trim_start_matches(['❌', '✗', '_', '*']);
    if let Some(verdict) = Verdict::ALL[1..].iter().find(|verdict| refused.starts_with(verdict.name())) {
        return Some(*verdict);
    }
    let rest = text.after("APPROVED").or_else(|| text.after("APPROVE"))?;
    let rest = ALL_CLEAR.split('|').fold(rest.to_string(), |rest, phrase| rest.replace(phrase, "_"));
    let is_clear = !rest.starts_with(char::is_alphanumeric)
        && !rest.contains(['?', '❌', '✗'])
        && words(&rest).all(|word| is_in(word, PRAISE));
    is_clear.then_some(Verdict::Approve)
}
