//! changelog.md: one line of eight fields for each edit of a file.

use super::DecisionId;
use crate::base::clock::Moment;
use crate::base::markdown::Line;
use crate::base::text::{fits, is_hex, is_number, split_number};

pub const FIELD_NAMES: [&str; 8] = ["ts", "step", "commit", "path", "op", "radius", "dref", "reason"];
pub const UNCOMMITTED: &str = "uncommitted";

#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub time: &'a str,
    pub step: &'a str,
    pub commit: &'a str,
    pub path: &'a str,
    pub operation: &'a str,
    pub radius: &'a str,
    pub decision: &'a str,
    pub reason: &'a str,
}

/// The line's text, if it is meant as an entry and not as a title, note or summary.
pub fn data<'a>(line: &Line<'a>) -> Option<&'a str> {
    let text = line.text.trim_ascii();
    let is_prose = matches!(text.as_bytes().first(), None | Some(b'#' | b'*' | b'<')) || line.fenced;
    (!is_prose && summarised_count(text).is_none()).then_some(text)
}

/// How many entries a `- (compressed: …)` line stands for.
pub fn summarised_count(text: &str) -> Option<u32> {
    let (count, rest) = split_number(text.strip_prefix("- (compressed: ")?)?;
    rest.starts_with(" low-decision-impact edits").then_some(count)
}

impl<'a> Change<'a> {
    /// Fails with the number of fields when there are not eight.
    pub fn parse(text: &'a str) -> Result<Self, usize> {
        let bytes = text.as_bytes();
        let mut fields = [""; 8];
        let (mut count, mut start) = (0, 0);
        for at in memchr::memchr_iter(b'|', bytes) {
            if count == 7 {
                break;
            }
            if at > start && bytes[at - 1] == b' ' && matches!(bytes.get(at + 1), Some(b' ') | None) {
                fields[count] = text[start..at].trim_ascii();
                (count, start) = (count + 1, at + 1);
            }
        }
        fields[count] = text[start..].trim_ascii();
        let [time, step, commit, path, operation, radius, decision, reason] = fields;
        let change = Self { time, step, commit, path, operation, radius, decision, reason };
        if count == 7 { Ok(change) } else { Err(count + 1) }
    }

    pub fn fields(&self) -> [&'a str; 8] {
        [self.time, self.step, self.commit, self.path, self.operation, self.radius, self.decision, self.reason]
    }

    /// For each field, what it should be, if it is not that.
    pub fn faults(&self) -> [Option<&'static str>; 8] {
        let unless = |well_formed: bool, expected| (!well_formed).then_some(expected);
        let is_hash = (7..=40).contains(&self.commit.len()) && self.commit.bytes().all(is_hex);
        [
            unless(fits(self.time, "0000-00-00T00:00:00Z"), "an ISO-8601 UTC time, YYYY-MM-DDTHH:MM:SSZ")
                .or_else(|| unless(Moment::parse(self.time).is_some(), "a time that exists in the calendar")),
            unless(is_step(self.step).is_some(), "iter-N/step-M"),
            unless(is_hash || self.commit == UNCOMMITTED, "7 to 40 hex digits, or uncommitted"),
            unless(!self.path.is_empty() && !self.path.contains('|'), "a path without a pipe"),
            unless(
                is_operation(self.operation) == Some(true),
                "CREATE(+n), EDIT(+n,-m), DELETE(-n), RENAME(old→new) or REVERT(file)",
            ),
            unless(is_radius(self.radius) == Some(true), "radius:LOW(n), MED(n), HIGH(n) or UNKNOWN(why)"),
            unless(self.decision == "-" || DecisionId::parse(self.decision).is_some(), "D-NNN or -"),
            unless(!self.reason.is_empty(), "some text"),
        ]
    }
}

/// `iter-1/step-3`, and the sub-steps `step-3.1` and `step-3a`.
fn is_step(text: &str) -> Option<()> {
    let (_, rest) = split_number(text.strip_prefix("iter-")?)?;
    let (_, sub) = split_number(rest.strip_prefix("/step-")?)?;
    let lettered = sub.len() <= 1 && sub.bytes().all(|byte| byte.is_ascii_lowercase());
    (lettered || sub.strip_prefix('.').is_some_and(is_number)).then_some(())
}

fn call(text: &str) -> Option<(&str, &str)> {
    let open = memchr::memchr(b'(', text.as_bytes())?;
    Some((&text[..open], text[open + 1..].strip_suffix(')')?))
}

fn is_operation(text: &str) -> Option<bool> {
    let signed = |text: &str, sign: char| text.strip_prefix(sign).is_some_and(is_number);
    let is_name = |name: &str| !name.is_empty() && !name.contains(')');
    Some(match call(text)? {
        ("CREATE", lines) => signed(lines, '+'),
        ("DELETE", lines) => signed(lines, '-'),
        ("EDIT", lines) => lines.split_once(',').is_some_and(|(added, gone)| signed(added, '+') && signed(gone, '-')),
        ("RENAME", names) => names.split_once('→').is_some_and(|(old, new)| !old.is_empty() && is_name(new)),
        ("REVERT", file) => is_name(file),
        _ => false,
    })
}

fn is_radius(text: &str) -> Option<bool> {
    Some(match call(text.strip_prefix("radius:")?)? {
        ("LOW" | "MED" | "HIGH", score) => is_number(score.strip_prefix('-').unwrap_or(score)),
        ("UNKNOWN", reason) => !reason.is_empty() && !reason.contains(')'),
        _ => false,
    })
}
