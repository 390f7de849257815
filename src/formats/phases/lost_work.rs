//! Notices finished work that has gone from a plan, as when two sessions write over each other.

use std::collections::BTreeMap;

use super::Phase;
use crate::base::markdown::Document;
use crate::base::text::{clip, one_line};
use crate::model::Status;

/// Each finished phase and ticked item, a line each.
pub fn finished(document: &Document, phases: &[Phase]) -> String {
    let done = phases.iter().filter(|phase| phase.step.status == Status::Done);
    let mut names: String = done.clone().map(|phase| format!("phase {}\n", phase.step.id)).collect();
    let mut own_lines = done.map(|phase| phase.lines.start).peekable();
    for line in document.lines() {
        let is_phase = own_lines.next_if(|start| *start <= line.index).is_some();
        if let Some(item) = line.item().filter(|item| item.is_ticked() && !is_phase) {
            names += &format!("\"{}\"\n", clip(&one_line(item.text), 80));
        }
    }
    names
}

/// What was finished `before` and is not `now`. An item that only gained a remark is still there.
pub fn lost<'a>(before: &'a str, now: &str) -> Vec<&'a str> {
    let mut left: BTreeMap<String, usize> = BTreeMap::new();
    now.lines().for_each(|name| *left.entry(name.into()).or_default() += 1);
    let is_lost = |name: &&str| {
        let stem = name.trim_end_matches('"');
        let key = if left.contains_key(*name) || stem == *name {
            Some(name.to_string())
        } else {
            left.range(stem.to_string()..).next().map(|(key, _)| key.clone()).filter(|key| key.starts_with(stem))
        };
        let count = key.and_then(|key| left.get_mut(&key)).filter(|count| **count > 0);
        count.map(|count| *count -= 1).is_none()
    };
    before.lines().filter(is_lost).collect()
}
