//! `Depends on: Steps 1-3`.

use super::label::Unit;
use super::marks::starts_with_any;
use super::phase::Phase;
use crate::base::markdown::Line;
use crate::base::text::split_number;

/// Joins the ends of a range until the plan's ids are known.
const THROUGH: char = '…';
/// How many ids all of a plan's ranges may be compared with, which keeps the time linear.
const RANGE_BUDGET: usize = 200_000;
const FILLERS: &str = "and|or|both|after|on|of|steps|phases|tasks|part|parts|item|items";

pub struct Dependencies {
    pub ids: Vec<String>,
    /// Whether the line says anything besides.
    pub has_prose: bool,
}

pub fn of(line: &Line) -> Option<Dependencies> {
    let text = line.text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let rest = starts_with_any(text, "depends on|dependson|depends|dependencies|dependency|blocked by")?;
    let value = rest.trim_start_matches(['*', '_', ' ']).strip_prefix([':', '：'])?;
    Some(read(value, starts_with_any(text, "depends on|dependson").is_some()))
}

/// `Dependencies` also lists libraries, so only a line that `names_steps` by its label may mix bare numbers with prose.
fn read(value: &str, names_steps: bool) -> Dependencies {
    let (mut ids, mut has_prose, mut has_unit) = (Vec::<String>::new(), false, false);
    // What the last word was: an id, a word that a number would belong to as in `Redis 7`, or the start of a range.
    let (mut after_id, mut after_name, mut in_range) = (false, false, false);
    let mut rest = value;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let (gap, text) = (rest[..start].trim(), &rest[start..]);
        let is_number = text.starts_with(|c: char| c.is_ascii_digit());
        let ends = |c: char| if is_number { !c.is_ascii_alphanumeric() && c != '.' } else { !c.is_alphabetic() };
        let head = &text[..text.floor_char_boundary(40)];
        let word = &head[..head.find(ends).unwrap_or(head.len()).max(head.ceil_char_boundary(1))];
        let word = word.split("..").next().unwrap_or(word).trim_end_matches('.');
        rest = &text[word.len()..];
        let is = |words| starts_with_any(word, words) == Some("");
        in_range = in_range && gap.is_empty() || after_id && matches!(gap, "-" | "–" | "—" | "~" | ".." | "..." | "…");
        let is_unit = is(Unit::Phase.words()) || is(Unit::Step.words());
        has_unit |= is_unit || is("steps|phases|tasks");
        let is_id = is_number && !(after_name && matches!(gap, "" | "-" | "@"));
        match ids.last_mut() {
            Some(first) if is_id && in_range && !first.contains(THROUGH) => *first += &format!("{THROUGH}{word}"),
            _ if is_id => ids.push(word.into()),
            None if is("none|nothing") => return Dependencies { ids, has_prose: rest.contains(char::is_alphanumeric) },
            _ => {}
        }
        let opens_range = after_id && is("to|through|thru|至|到");
        after_name = !is_id && !is_unit && !opens_range && !is(FILLERS);
        has_prose |= after_name;
        (after_id, in_range) = (is_id, opens_range || in_range && is_unit);
    }
    if has_prose && !has_unit && !names_steps {
        ids.clear();
    }
    Dependencies { ids, has_prose }
}

/// Puts the plan's own ids in place of each range. No step depends on itself.
pub(super) fn resolve(phases: &mut [Phase]) {
    let ids: Vec<String> = phases.iter().map(|phase| phase.step.id.clone()).collect();
    let mut budget = RANGE_BUDGET;
    for step in phases.iter_mut().map(|phase| &mut phase.step) {
        for dep in std::mem::take(&mut step.deps) {
            let Some((first, last)) = dep.split_once(THROUGH) else {
                step.deps.push(dep);
                continue;
            };
            budget = budget.saturating_sub(ids.len());
            // A plan may number its steps `1-2`. Past the budget the range stays, and `validate` names it.
            let whole = format!("{first}-{last}");
            if budget == 0 || ids.contains(&whole) {
                step.deps.push(whole);
                continue;
            }
            let is_between = |id: &&String| rank(first) < rank(id) && rank(id) < rank(last) && !id.contains('@');
            step.deps.push(first.into());
            step.deps.extend(ids.iter().filter(is_between).cloned());
            step.deps.push(last.into());
        }
        step.deps.retain(|dep| *dep != step.id);
    }
}

fn rank(id: &str) -> Option<(u32, u32, &str)> {
    let (major, rest) = split_number(id)?;
    let (minor, rest) = rest.strip_prefix('.').and_then(split_number).unwrap_or((0, rest));
    Some((major, minor, rest))
}
