//! An iterative plan's story, from its history, its attempts and its changelog.

use std::collections::VecDeque;

use super::model::{FileEdit, Happening, HappeningKind as Kind, PlanView};
use super::{Show, files};
use crate::base::text::{fits, sort_by_text, split_number};
use crate::engine::{Work, approval};
use crate::formats::iterative::changelog::Change;
use crate::formats::iterative::state::StateFile;
use crate::formats::iterative::{ATTEMPTS_LOG, CHANGELOG, changelog};
use crate::model::State;
use crate::world::error::Result;

/// Of one step. A generated change can have thousands.
const EDITS_SHOWN: usize = 200;

/// Something that happened to a step.
struct Deed {
    iteration: u32,
    step: String,
    happening: Happening,
}

pub fn fill(work: &Work, view: &mut PlanView, file: &StateFile, show: Show) -> Result<()> {
    let mut deeds = deeds(work, view, show)?;
    let (mut moves, mut iteration) = (file.transitions().into_iter().peekable(), 0);
    let history = file.history().map_or(0, |heading| heading.line.index);
    for line in file.document.lines().skip(history) {
        let Some(text) = line.item().map(|item| item.text) else { continue };
        let mut is_move = false;
        while let Some(made) = moves.next_if(|made| made.line <= line.index) {
            if made.line < line.index {
                continue;
            }
            iteration += u32::from(made.is(State::Plan, State::Execute));
            if made.source() == Some(State::Execute) {
                view.timeline.extend(stint(&mut deeds, iteration));
            }
            // A line's reason goes with its first move.
            let reason = (!std::mem::replace(&mut is_move, true)).then(|| text.split_once('(')).flatten();
            let why = reason.map_or("", |(_, rest)| rest.strip_suffix(')').unwrap_or(rest));
            let kind = if made.target() == Some(State::Pivot) { Kind::Pivot } else { Kind::Move };
            view.timeline.push(show.happening(kind, &format!("{} → {}", made.from, made.to), why, ""));
        }
        let said = text.split_once("): ").map_or("", |(_, said)| said);
        view.timeline.extend(match text.split_once(' ') {
            _ if is_move => None,
            Some((approval::APPROVED, _)) => Some(show.happening(Kind::Approval, "Approved", said, time_in(text))),
            Some(("NOTE", _)) => Some(show.happening(Kind::Note, "Note", said, "")),
            _ => None,
        });
    }
    view.timeline.extend(deeds.into_iter().map(|deed| deed.happening));
    Ok(())
}

pub fn time_in(text: &str) -> &str {
    text.split([' ', ')']).find(|word| fits(word, "0000-00-00T00:00:00Z")).unwrap_or_default()
}

/// The deeds of one stay in EXECUTE. Moves have no times, but each sub-step is a stay of its own.
fn stint(deeds: &mut VecDeque<Deed>, iteration: u32) -> Vec<Happening> {
    let first = deeds.front().map(|deed| deed.step.clone());
    let belongs =
        |deed: &&Deed| deed.iteration <= iteration && (!deed.step.contains('.') || Some(&deed.step) == first.as_ref());
    let count = deeds.iter().take_while(belongs).count();
    deeds.drain(..count).map(|deed| deed.happening).collect()
}

/// Reads `iter-1/step-2`.
fn place(text: &str) -> Option<(u32, &str)> {
    let (iteration, rest) = split_number(text.strip_prefix("iter-")?)?;
    Some((iteration, rest.strip_prefix("/step-")?))
}

/// In order of time. Each step of this iteration is given its own, too.
fn deeds(work: &Work, view: &mut PlanView, show: Show) -> Result<VecDeque<Deed>> {
    let (attempts, changelog) =
        (files::read(work, &view.files, ATTEMPTS_LOG)?, files::read(work, &view.files, CHANGELOG)?);
    // In PLAN the steps on the page are those of the iteration to come.
    let current = view.iteration + u32::from(view.state == State::Plan.name());
    let (mut deeds, positions) = (Vec::<Deed>::new(), view.step_positions());
    let position = |iteration, step: &str| positions.get(step).copied().filter(|_| iteration == current);
    for line in attempts.iter().flat_map(|attempts| attempts.lines()).filter_map(|line| line.item()) {
        let [time, at, event, text] = line.text.splitn(4, " | ").collect::<Vec<_>>()[..] else { continue };
        let Some((iteration, step)) = place(at) else { continue };
        let kind = if event == "failed" { Kind::DeadEnd } else { Kind::Note };
        let happening = show.happening(kind, &format!("Step {step}: {event}"), text, time);
        if let Some(position) = position(iteration, step) {
            view.steps[position].attempts.push(happening.clone());
        }
        deeds.push(Deed { iteration, step: step.into(), happening });
    }
    let mut last = None;
    for change in
        changelog.iter().flat_map(|log| log.lines()).filter_map(|line| Change::parse(changelog::data(&line)?).ok())
    {
        let Some((iteration, step)) = place(change.step) else { continue };
        let own = position(iteration, step).map(|position| &mut view.steps[position]);
        if let Some(own) = own.filter(|own| own.changes.len() < EDITS_SHOWN) {
            own.changes.push(FileEdit {
                commit: change.commit.into(),
                path: change.path.into(),
                operation: change.operation.into(),
            });
        }
        let is_revert = change.operation.starts_with("REVERT");
        if last.replace((change.step, is_revert)) != Some((change.step, is_revert)) {
            let (kind, verb) = if is_revert { (Kind::DeadEnd, "taken back") } else { (Kind::Done, "done") };
            let happening = show.happening(kind, &format!("Step {step}: {verb}"), change.reason, change.time);
            deeds.push(Deed { iteration, step: step.into(), happening });
        }
    }
    sort_by_text(&mut deeds, |deed| deed.happening.time.clone());
    Ok(deeds.into())
}
