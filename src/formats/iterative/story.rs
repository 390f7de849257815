//! What a plan's files say has happened: its history, its attempts and its changelog.

use std::collections::VecDeque;

use super::changelog::{self, Change, UNCOMMITTED};
use super::compress::changelog::ARCHIVE;
use super::state::{self, StateFile};
use super::{ATTEMPTS_LOG, CHANGELOG, CHECKPOINTS_DIR};
use crate::base::markdown::Document;
use crate::base::text::{backticked, fits, is_hex, split_number};
use crate::base::{output, path};
use crate::formats::Location;
use crate::model::{Event, Fact, FileChange, Operation, State};
use crate::world::error::Result;

pub fn events(location: &Location) -> Result<Vec<Event>> {
    location.want(&[ATTEMPTS_LOG, ARCHIVE, CHANGELOG]);
    let mut deeds = attempts(location)?;
    deeds.extend(changes(location)?);
    deeds.sort_by(|a, b| a.time.cmp(&b.time));
    let mut deeds = VecDeque::from(deeds);
    let Some(file) = location.state_file()? else { return Ok(deeds.into()) };
    let (mut events, mut moves, mut iteration) = (Vec::new(), file.transitions().into_iter().peekable(), 0);
    for line in file.document.lines().skip(file.history().map_or(0, |heading| heading.line.index)) {
        let Some(text) = line.item().map(|item| item.text) else { continue };
        // A line's reason goes with its first move.
        let mut reason = text.split_once('(').map(|(_, rest)| rest.strip_suffix(')').unwrap_or(rest));
        while let Some(made) = moves.next_if(|made| made.line <= line.index) {
            let [from, to] = [made.source(), made.target()].map(|state| state.unwrap_or(State::Unknown));
            iteration += u32::from(made.is(State::Plan, State::Execute));
            if from == State::Execute {
                events.extend(one_stay(&mut deeds, iteration));
            }
            let why = reason.take().unwrap_or_default().into();
            events.push(Event::told(iteration, None, "", Fact::Moved { from, to, why, confidence: None }));
        }
        events.extend(logged(text, iteration));
    }
    events.extend(deeds);
    Ok(events)
}

/// The lines of history that allow something: consents, and files added to the plan's list.
pub fn permissions(file: &StateFile) -> Vec<Event> {
    let with = |word| file.logged(word).into_iter().filter_map(move |rest| logged(&format!("{word} {rest}"), 0));
    with(state::CONSENT).chain(with(state::ALSO)).collect()
}

/// A line of history that is no move.
fn logged(text: &str, iteration: u32) -> Option<Event> {
    let (word, rest) = text.split_once(' ')?;
    let (lead, said) = rest.split_once("): ").unwrap_or((rest, ""));
    let iteration =
        lead.split_once("(iter ").and_then(|(_, rest)| split_number(rest)).map_or(iteration, |(number, _)| number);
    let (step, fact) = match word {
        state::APPROVED => (None, Fact::Approved { digest: rest.split(' ').next()?.into(), words: Some(said.into()) }),
        state::CONSENT => {
            let (step, title) = lead.split_once(", step ")?.1.split_once(", ")?;
            (Some(step), Fact::Consented { title: title.into(), words: said.into() })
        }
        state::ALSO => {
            let step = rest.rsplit_once("(step ").map(|(_, step)| step.trim_end_matches(')'));
            (step, Fact::Listed { path: backticked(rest).next()?.into() })
        }
        state::NOTE => match said
            .strip_prefix("step ")
            .and_then(|rest| rest.split_once(" was skipped: "))
            .filter(|(id, _)| !id.contains(' '))
        {
            Some((step, why)) => (Some(step), Fact::Skipped { why: why.into() }),
            None => (None, Fact::Note { text: if said.is_empty() { rest } else { said }.into() }),
        },
        state::LESSON => (None, Fact::Lesson { text: rest.into() }),
        _ => return None,
    };
    let time = lead.split([' ', ')']).find(|word| fits(word, "0000-00-00T00:00:00Z"));
    Some(Event::told(iteration, step, time.unwrap_or_default(), fact))
}

/// The deeds of one stay in EXECUTE. Moves have no times, but each later fix is a stay of its own.
fn one_stay(deeds: &mut VecDeque<Event>, iteration: u32) -> Vec<Event> {
    let first = deeds.front().and_then(|deed| deed.step.clone());
    let belongs = |deed: &&Event| {
        deed.iteration <= iteration && (deed.step == first || deed.step.as_ref().is_some_and(|id| !id.contains('.')))
    };
    let count = deeds.iter().take_while(belongs).count();
    deeds.drain(..count).collect()
}

/// `place` is such as `iter-1/step-2`.
fn deed(time: &str, place: &str, fact: Fact) -> Option<Event> {
    let (iteration, rest) = split_number(place.strip_prefix("iter-")?)?;
    Some(Event::told(iteration, Some(rest.strip_prefix("/step-")?), time, fact))
}

fn attempts(location: &Location) -> Result<Vec<Event>> {
    let attempt = |text: &str| {
        let [time, place, word, text] = text.splitn(4, " | ").collect::<Vec<_>>()[..] else { return None };
        if word != "failed" {
            return deed(time, place, Fact::Fixed { text: text.into() });
        }
        let plain = output::before_quote(text);
        let event = deed(time, place, Fact::Failed { text: plain.into(), tries: 0, fixes: 0 })?;
        Some(Event { quote: text[plain.len()..].strip_prefix(" — ").map(String::from), ..event })
    };
    let log = location.read(ATTEMPTS_LOG)?;
    Ok(log.iter().flat_map(Document::lines).filter_map(|line| attempt(line.item()?.text)).collect())
}

/// The changelog's lines, as one event for each step or rollback.
pub fn changes(location: &Location) -> Result<Vec<Event>> {
    location.want(&[ARCHIVE, CHANGELOG]);
    let logs = [location.read(ARCHIVE)?, location.read(CHANGELOG)?];
    let lines = logs.iter().flatten().flat_map(Document::lines);
    let mut changes: Vec<Change> = lines.filter_map(|line| Change::parse(changelog::data(&line)?).ok()).collect();
    changes.sort_by_key(|change| change.time);
    let file = |change: &Change| FileChange {
        path: change.path.into(),
        operation: Operation::parse(change.operation),
        radius: change.radius.into(),
        decision: Some(change.decision.into()).filter(|id| id != "-"),
        commit: Some(change.commit.into()).filter(|hash| hash != UNCOMMITTED),
    };
    let (mut events, mut last_done) = (Vec::new(), None);
    for group in changes.chunk_by(|a, b| (a.step, a.reason) == (b.step, b.reason)) {
        let Change { time, step, reason, operation, .. } = group[0];
        events.extend(deed(
            time,
            step,
            Fact::Changed { subject: reason.into(), files: group.iter().map(file).collect() },
        ));
        // A step's lines may give several reasons, and it is done once.
        let work = Some(step).filter(|_| Operation::parse(operation) != Operation::Revert);
        let is_done = std::mem::replace(&mut last_done, work) != work && work.is_some();
        events.extend(deed(time, step, Fact::Done { subject: reason.into(), proof: None }).filter(|_| is_done));
    }
    Ok(events)
}

pub fn checkpoints(location: &Location) -> Result<Vec<Event>> {
    let names: Vec<String> =
        location.markdown_in(CHECKPOINTS_DIR)?.iter().map(|name| path::join(CHECKPOINTS_DIR, name)).collect();
    names.iter().for_each(|name| location.want(&[name]));
    let checkpoint = |name: &String| {
        let file = location.read(name)?.unwrap_or_default();
        let field = |label| file.lines().find_map(|line| line.field(label)).unwrap_or("?");
        let head = field("Git State")
            .split(|c: char| !c.is_alphanumeric())
            .find(|word| word.len() >= 7 && word.bytes().all(is_hex));
        let fact = Fact::Checkpoint {
            name: path::split_name(name).0.into(),
            why: field("Created").into(),
            head: head.map(String::from),
        };
        Ok(Event::told(0, None, "", fact))
    };
    names.iter().map(checkpoint).collect()
}
