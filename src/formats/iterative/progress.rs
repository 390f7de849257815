//! progress.md. It mirrors the plan's steps, and is the home of sub-steps, which so need no new approval.

use super::state::named_step;
use super::{is_placeholder_line, steps};
use crate::base::markdown::{Document, Line, Splice};
use crate::base::text::{Loose, clip};
use crate::model::{Status, Step};

pub const COMPLETED: &str = "Completed";
pub const IN_PROGRESS: &str = "In Progress";
pub const REMAINING: &str = "Remaining";

/// A line `- [ ] Step <id> (iter <n>): <title>`, as its id, iteration and title.
fn step_line<'a>(line: &Line<'a>) -> Option<(&'a str, u32, &'a str)> {
    let (id, rest) = named_step(line.item().filter(|item| item.mark.is_some())?.text)?;
    let (iteration, title) = rest.trim_start().strip_prefix("(iter ")?.split_once("):")?;
    Some((id, iteration.parse().ok()?, title.trim()))
}

pub fn sub_steps(progress: &Document, iteration: u32) -> Vec<Step> {
    let sub_step = |line: Line| {
        let (id, _, title) = step_line(&line).filter(|(id, of, _)| id.contains('.') && *of == iteration)?;
        let parent = id.split('.').next().map(String::from);
        Some(Step {
            title: title.into(),
            deps: Vec::from_iter(parent.clone()),
            parent,
            irreversible: false,
            ..steps::of(id.into(), line, "")
        })
    };
    progress.lines().filter_map(sub_step).collect()
}

/// Lists each step under the heading that fits it. Other lines, and finished steps of earlier iterations, stay.
pub fn mirror(progress: &Document, edit: &mut Splice, steps: &[Step], iteration: u32) {
    let place = |step: &Step| match step.status {
        Status::Done => (COMPLETED, "x"),
        Status::Skipped => (COMPLETED, "-"),
        Status::InProgress | Status::Failed => (IN_PROGRESS, " "),
        Status::Pending | Status::Blocked => (REMAINING, " "),
    };
    let mut absent: std::collections::BTreeMap<&str, &Step> =
        steps.iter().map(|step| (step.id.as_str(), step)).collect();
    let mut heading = None;
    for line in progress.lines() {
        heading = crate::base::markdown::Heading::of(line).or(heading);
        let Some(item) = line.item() else { continue };
        let is_obsolete = match step_line(&line) {
            Some((_, of, _)) if of != iteration => !item.is_ticked(),
            // A line that is right is left as it is, with whatever was added to it by hand.
            Some((id, _, title)) => {
                let is_right = absent.get(id).is_some_and(|step| {
                    let (section, mark) = place(step);
                    heading.is_some_and(|h| h.is(section)) && item.mark == Some(mark) && title.starts_with(&shown(step))
                });
                !is_right || absent.remove(id).is_none()
            }
            None => item.mark == Some(" ") && item.text.begins("EXPLORE:"),
        };
        if is_obsolete {
            edit.delete_line(line);
        }
    }
    for section in [COMPLETED, IN_PROGRESS, REMAINING] {
        let here = steps.iter().filter(|step| absent.contains_key(step.id.as_str()) && place(step).0 == section);
        let line = |step: &Step| format!("- [{}] Step {} (iter {iteration}): {}", place(step).1, step.id, shown(step));
        let lines: Vec<String> = here.map(line).collect();
        if !lines.is_empty() {
            edit.add_to(section, &lines.join("\n"), is_placeholder_line);
        }
    }
}

/// A sub-step's title is kept nowhere else, so it is never cut.
fn shown(step: &Step) -> String {
    crate::base::markdown::inline_text(&if step.parent.is_some() { step.title.clone() } else { clip(&step.title, 160) })
}
