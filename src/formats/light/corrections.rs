//! Where findings are a plain list, a correction is one more finding, which names the original.

use crate::base::text::{Loose, one_line, split_number};
use crate::model::Finding;
use crate::world::error::{Result, refused};

/// A light plan's note goes on with the finding's title, `": ` and the correction.
const LEAD: &str = "Correction of \"";

/// The finding that a correction names, and what it says.
pub fn parse(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix(LEAD)?.split_once("\": ")
}

/// Of these findings, the one with this number, or the latest with this title or these first words.
pub fn named_in<'a>(findings: impl Iterator<Item = &'a str>, which: &str) -> Option<usize> {
    let plain = |text: &'a str| text.trim_start_matches(['\\', '*']);
    let findings: Vec<_> = findings.map(plain).enumerate().filter(|(_, text)| parse(text).is_none()).collect();
    let number = split_number(which).filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number as usize);
    let followed_by =
        |is_end: fn(&str) -> bool| findings.iter().rfind(|(_, text)| text.after(which).is_some_and(is_end));
    let by_number = number.and_then(|number| findings.get(number.checked_sub(1)?));
    let by_title = || followed_by(|rest| rest.trim_start_matches('*').starts_with(':'));
    let by_start = || followed_by(|rest| !rest.starts_with(|c: char| c.is_ascii_alphanumeric()));
    by_number.or_else(by_title).or_else(by_start).map(|(position, _)| *position)
}

/// The correction of one of `listed`, as a finding of its own.
pub fn written(listed: &[String], which: &str, finding: Finding) -> Result<String> {
    let named = |which: &str| named_in(listed.iter().map(String::as_str), which);
    let position = named(&one_line(which)).ok_or_else(|| {
        refused(format!("no finding is \"{which}\""), "Give its title, its first words or its number in the list.")
    })?;
    // A number would name another finding once one is put above it.
    let text = listed[position].trim_start_matches(['\\', '*']);
    let title = text.split([':', '—']).next().unwrap_or(text).trim_end_matches(['*', ' ']);
    let is_fit = |name: &&str| name.len() <= 200 && !name.contains("\": ") && named(name) == Some(position);
    Ok(of(&[title, text].into_iter().find(is_fit).map_or(one_line(which), String::from), finding))
}

pub fn of(name: &str, finding: Finding) -> String {
    Finding { title: &format!("{LEAD}{name}\": {}", finding.title), ..finding }.in_one_piece()
}
