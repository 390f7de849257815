//! Expected text: literal but for `[..]`, or a regular expression after `re:`.

use std::ops::Range;

use super::Result;

const WILDCARD: &str = "[..]";

/// Whether the whole text fits the pattern.
pub fn fits(text: &str, pattern: &str) -> bool {
    match_length(text, pattern, true).is_some()
}

/// Where the pattern occurs, without overlaps. For a regular expression with a group, where the group does.
pub fn find_all(text: &str, pattern: &str) -> Result<Vec<Range<usize>>> {
    if let Some(expression) = pattern.strip_prefix("re:") {
        return find_expression(text, expression);
    }
    let start = pattern.split(WILDCARD).next().filter(|it| !it.is_empty()).ok_or("a pattern must start with text")?;
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.match_indices(start) {
        if found.last().is_none_or(|last| last.end <= at) {
            found.extend(match_length(&text[at..], pattern, false).map(|length| at..at + length));
        }
    }
    Ok(found)
}

fn match_length(text: &str, pattern: &str, to_end: bool) -> Option<usize> {
    let Some((start, rest)) = pattern.split_once(WILDCARD) else {
        return (if to_end { text == pattern } else { text.starts_with(pattern) }).then_some(pattern.len());
    };
    let after = text.strip_prefix(start)?;
    let line_end = start.len() + after.find('\n').unwrap_or(after.len());
    (start.len()..=line_end).find_map(|at| Some(at + match_length(text.get(at..)?, rest, to_end)?))
}

#[cfg(not(target_arch = "wasm32"))]
fn find_expression(text: &str, expression: &str) -> Result<Vec<Range<usize>>> {
    let regex = regex_lite::RegexBuilder::new(expression).multi_line(true).build()?;
    Ok(regex.captures_iter(text).filter_map(|found| Some(found.get(1).or(found.get(0))?.range())).collect())
}

#[cfg(target_arch = "wasm32")]
fn find_expression(_text: &str, _expression: &str) -> Result<Vec<Range<usize>>> {
    Err("an in-memory case cannot use `re:`".into())
}
