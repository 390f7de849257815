//! Changes to the steps, which plan.md, progress.md and state.md each have a part of.

use super::state::{self, StateFile};
use super::{PLAN, PROGRESS, STATE, is_placeholder_line, plan, progress, read, steps};
use crate::base::markdown::{Document, inline_text};
use crate::base::text::split_number;
use crate::formats::Location;
use crate::formats::phases::revise::with_title;
use crate::model::{self, Status, Step};
use crate::world::error::{Result, Stop, refused};

/// Whether the cursor is on this step.
pub fn is_current(step: &Step) -> bool {
    matches!(step.status, Status::InProgress | Status::Failed)
}

pub fn set_status(location: &Location, ids: &[String], status: Status) -> Result<()> {
    if matches!(status, Status::Blocked | Status::Failed) {
        return Err(refused("an iterative plan has no blocked steps", "Use `step fail`, `step skip` or `pause`."));
    } else if status == Status::Done {
        // The attempts on other open steps stay, or finishing an easy step would buy a failing one more tries.
        let steps = read::plan(location)?.steps;
        let is_open = |id: &str| model::step::open(&steps).any(|step| step.id == id && !ids.contains(&step.id));
        location.edit_state(|file, edit| file.reset_attempts_except(edit, is_open))?;
    }
    update_steps(location, |steps| {
        for step in steps {
            if ids.contains(&step.id) {
                step.status = status;
            } else if status == Status::InProgress && !step.is_finished() {
                // The files have one cursor.
                step.status = Status::Pending;
            }
        }
    })
}

pub fn add_fix(location: &Location, title: &str) -> Result<()> {
    update_steps(location, |steps| {
        let parent = steps.iter().rfind(|step| step.parent.is_none()).map_or("0".into(), |step| step.id.clone());
        let id = format!("{parent}.{}", steps.iter().filter(|step| step.parent.is_some()).count() + 1);
        steps.push(Step {
            deps: vec![parent.clone()],
            parent: Some(parent),
            ..Step::new(id, title.into(), Status::InProgress, 0)
        });
    })
}

/// Applies `change` to the steps, and writes the result to all three files.
pub fn update_steps(location: &Location, change: impl FnOnce(&mut Vec<Step>)) -> Result<()> {
    let file = StateFile::new(location.read_or_seed(STATE)?);
    let before = read::steps(location, &location.read_or_seed(PLAN)?, &file)?;
    let mut steps = before.clone();
    steps.iter_mut().filter(|step| step.status == Status::Blocked).for_each(|step| step.status = Status::Pending);
    change(&mut steps);
    let current = steps.iter().find(|step| is_current(step)).or(model::current(&steps)).map(|step| step.id.clone());
    steps
        .iter_mut()
        .filter(|step| Some(&step.id) == current.as_ref())
        .for_each(|step| step.status = Status::InProgress);
    let in_plan = || steps.iter().filter(|step| step.parent.is_none());
    location.edit(PLAN, |document, edit| {
        for (_, step) in before.iter().zip(in_plan()).filter(|(old, new)| old.is_finished() != new.is_finished()) {
            let mark = match step.status {
                Status::Done => "x",
                Status::Skipped => "-",
                _ => " ",
            };
            steps::set_mark(edit, document.line(step.line - 1), mark);
        }
        steps::move_cursor(document, edit, in_plan().find(|step| is_current(step)).map(|step| step.line));
    })?;
    location.edit(PROGRESS, |document, edit| progress::mirror(document, edit, &steps, file.counts().iteration()))?;
    let place = current.map_or("N/A".into(), |id| format!("{id} of {}", in_plan().count()));
    location.edit_state(|file, edit| file.set_field(edit, state::STEP, &place))
}

/// Gives the new step's id. No other step is numbered anew.
pub fn add_step(location: &Location, title: &str, after: Option<&str>, needs: &[&str]) -> Result<String> {
    let document = location.read_or_seed(PLAN)?;
    let all = steps::parse(&document);
    let number = all
        .iter()
        .filter_map(|step| split_number(&step.id))
        .map(|(number, _)| number)
        .max()
        .unwrap_or(0)
        .saturating_add(1);
    let deps = if needs.is_empty() { String::new() } else { format!(" [deps: {}]", needs.join(", ")) };
    let text = format!("[ ] {}{deps}", inline_text(title));
    let mut edit = document.edit();
    match after.map(|id| in_plan_file(location, &document, id)).transpose()?.or(all.last().cloned()) {
        Some(step) => {
            // It is written as the step before it is.
            let line = document.line(step.line - 1);
            let item = line.item().expect("a step is a list item");
            let marker = line.text[..line.range_of(item.text).start - line.start].split('[').next().unwrap_or_default();
            let marker = item.number.map_or(marker.into(), |old| marker.replacen(old, &number.to_string(), 1));
            edit.insert_lines(content_end(&document, &step), marker + &text)
        }
        None => edit.add_to(plan::STEPS, &format!("{number}. {text}"), is_placeholder_line),
    };
    write_revised(location, edit.apply())?;
    Ok(number.to_string())
}

pub fn rename_step(location: &Location, id: &str, title: &str) -> Result<()> {
    let document = location.read_or_seed(PLAN)?;
    let renamed = with_title(&document, &in_plan_file(location, &document, id)?, title);
    write_revised(
        location,
        renamed.ok_or_else(|| by_hand(location, "its title has markup, or is wrapped", PLAN))?.source().to_vec(),
    )
}

pub fn remove_step(location: &Location, id: &str) -> Result<()> {
    let document = location.read_or_seed(PLAN)?;
    let step = in_plan_file(location, &document, id)?;
    let lines = document.start_of(step.line - 1)..document.start_of(content_end(&document, &step));
    write_revised(location, document.edit().delete(lines).apply())
}

/// Once work has begun, progress.md and state.md list the steps too.
fn write_revised(location: &Location, plan: Vec<u8>) -> Result<()> {
    location.write(PLAN, plan)?;
    let is_executing = location.state_file()?.is_some_and(|file| file.state() == Some(model::State::Execute));
    if is_executing { update_steps(location, |_| ()) } else { Ok(()) }
}

fn in_plan_file(location: &Location, document: &Document, id: &str) -> Result<Step> {
    let step = steps::parse(document).into_iter().find(|step| step.id == id);
    step.ok_or_else(|| by_hand(location, &format!("step {id} is a later fix"), PROGRESS))
}

/// The index of the line after the step's own. Prose and bullets that follow it at the margin are not its.
fn content_end(document: &Document, step: &Step) -> usize {
    let (mut end, mut after_gap) = (step.line, false);
    for line in document.lines_in(step.detail.clone()) {
        if line.raw.trim().is_empty() {
            after_gap = true;
        } else if line.raw.starts_with([' ', '\t']) || !after_gap && line.item().is_none() {
            end = line.index + 1;
        } else {
            break;
        }
    }
    end
}

fn by_hand(location: &Location, why: &str, file: &str) -> Stop {
    refused(why, format!("Edit {} by hand.", location.workspace.shown(&location.path(file))))
}
