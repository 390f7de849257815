//! The last time that one session wrote the plan.

use super::session::{Search, Session};
use super::{Event, Subject};
use crate::app::commands::Effect;
use crate::app::shell_call::{ShellCall, shows_refusal};
use crate::world::error::Result;
use crate::world::workspace::Workspace;

/// How many calls' results are looked up. Each costs a round.
const RESULTS: usize = 50;

pub(super) struct Write {
    pub position: u64,
    /// In milliseconds.
    pub time: u64,
    pub what: String,
}

/// What a call shows of the plan that its session was working on.
enum Plan {
    This,
    Other,
    /// That of the calls before it.
    Same,
}

/// `start` is the folder that the session was started in.
pub(super) fn of(workspace: &Workspace, subject: &Subject, session: &Session, start: &str) -> Result<Option<Write>> {
    let (mut last, mut is_certain, mut looked_up) = (None, false, 0);
    session.each(workspace, Search::Writes(&subject.files), 0..u64::MAX, &mut |position, record| {
        let Some(record) = record else { return Ok(true) };
        let write = |what| Write { position, time: record.time.unwrap_or(session.modified), what };
        for event in record.events.iter().rev() {
            let mut outcome = |id: &str| {
                looked_up += 1;
                if looked_up > RESULTS || id.is_empty() {
                    return Ok(Outcome::Output(String::new()));
                }
                match Outcome::among(&record.events, id) {
                    Outcome::Unknown => Ok(Outcome::among(&session.result(workspace, id, position)?, id)),
                    known => Ok(known),
                }
            };
            let (id, line, folder) = match event {
                Event::Call { id, detail, folder, writes: false, .. } => (id, detail, folder),
                _ => {
                    let Some(name) = subject.file_written_by(event) else { continue };
                    if matches!(event, Event::Call { id, .. } if matches!(outcome(id)?, Outcome::Failed)) {
                        continue;
                    }
                    last.get_or_insert_with(|| write(name));
                    is_certain = true;
                    return Ok(false);
                }
            };
            for call in ShellCall::all_in(line).iter().rev() {
                let writes = matches!(call.effect, Effect::Creates | Effect::Advances | Effect::Ends);
                let chooses = call.effect == Effect::Creates
                    || call.plan().is_some() && (writes || matches!(call.effect, Effect::Selects | Effect::TakesUp));
                let matters = match last {
                    None => writes && call.plan().is_none_or(|name| subject.is_called(name)),
                    Some(_) => chooses,
                };
                if !matters || !subject.holds_call(&workspace.resolve_from(start, folder), call)? {
                    continue;
                }
                let output = match outcome(id)? {
                    Outcome::Output(output) if !shows_refusal(&output) => output,
                    _ => continue,
                };
                last.get_or_insert_with(|| write(format!("plankeep {}", call.verb)));
                match plan_of(subject, call, &output)? {
                    Plan::This => {
                        is_certain = true;
                        return Ok(false);
                    }
                    Plan::Other => last = None,
                    Plan::Same => {}
                }
            }
        }
        Ok(true)
    })?;
    Ok(if last.is_some() && !is_certain && subject.is_elsewhere(session.id())? { None } else { last })
}

fn plan_of(subject: &Subject, call: &ShellCall, output: &str) -> Result<Plan> {
    let is_this = match call.plan() {
        Some(name) if call.effect != Effect::Creates => subject.is_called(name),
        _ if subject.is_only_plan()? => true,
        _ if call.effect == Effect::Creates => subject.is_made_by(call, output)?,
        _ => return Ok(Plan::Same),
    };
    Ok(if is_this { Plan::This } else { Plan::Other })
}

enum Outcome {
    Output(String),
    Failed,
    /// As after a crash.
    Unknown,
}

impl Outcome {
    fn among(events: &[Event], call: &str) -> Self {
        let outcome = |event: &Event| match event {
            Event::Failure { id, .. } if id == call => Some(Self::Failed),
            Event::Output { id, text } if id == call => Some(Self::Output(text.clone())),
            _ => None,
        };
        events.iter().find_map(outcome).unwrap_or(Self::Unknown)
    }
}
