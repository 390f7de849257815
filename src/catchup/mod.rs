//! What was said and done since the plan was last written, from the hosts' transcripts.
//!
//! A transcript may be hundreds of megabytes, so it is searched from its end and only the hits cross into the core.

mod claude;
mod codex;
mod opencode;
mod session;
mod subject;

use serde_json::Value;

use crate::error::Result;
use crate::text::{clip, one_line};
use crate::workspace::Workspace;
pub use session::Host;
use session::{Search, Session};
pub use subject::Subject;

/// How many sessions back the last write is looked for.
const SESSIONS: usize = 20;
const TEXT_LIMIT: usize = 300;
const USER_TEXT_LIMIT: usize = 600;
const DETAIL_LIMIT: usize = 80;
/// How many writes that failed are passed over. Each costs a round.
const FAILED_WRITES: usize = 50;

/// One thing in a transcript.
enum Event {
    User(String),
    Assistant(String),
    /// `detail` is its path or its command.
    Call {
        id: String,
        name: String,
        detail: String,
        writes: bool,
    },
    Failure {
        id: String,
        text: String,
    },
    Patched(String),
}

#[derive(Default)]
pub struct Catchup {
    /// The session, and what it wrote.
    pub last_write: Option<(String, String)>,
    /// Who, and what. Oldest first.
    pub messages: Vec<(&'static str, String)>,
    pub is_cut: bool,
    pub sessions: usize,
    pub skipped_lines: usize,
    pub notices: Vec<String>,
}

/// `budget` bounds the bytes of the messages.
pub fn read(workspace: &Workspace, subject: &Subject, only: Option<Host>, budget: usize) -> Result<Catchup> {
    let mut catchup = Catchup::default();
    let sessions = session::recent(workspace, subject, only, &mut catchup.notices)?;
    let mut spans: Vec<(&Session, u64)> = Vec::new();
    let mut failed_writes = 0;
    for session in &sessions {
        if spans.len() == SESSIONS {
            break;
        }
        if !session.belongs(workspace, subject)? {
            continue;
        }
        let mut from = 0;
        session.each(workspace, Search::Writes(&subject.files), 0..u64::MAX, &mut |position, events| {
            let events = events.unwrap_or_default();
            for event in events.iter().rev() {
                let Some(what) = subject.written_by(event) else { continue };
                if let Event::Call { id, .. } = event
                    && failed_writes < FAILED_WRITES
                    && (has_failure(&events, id) || session.says_failed(workspace, id, position)?)
                {
                    failed_writes += 1;
                    continue;
                }
                (from, catchup.last_write) = (position + 1, Some((session.name(), what)));
                return Ok(false);
            }
            Ok(true)
        })?;
        spans.push((session, from));
        if catchup.last_write.is_some() {
            break;
        }
    }
    catchup.sessions = spans.len();
    if catchup.last_write.is_some() {
        gather(workspace, &spans, budget, &mut catchup)?;
    }
    Ok(catchup)
}

/// Takes everything from the end until two thirds of the budget are spent, then only what the user said.
fn gather(workspace: &Workspace, spans: &[(&Session, u64)], budget: usize, catchup: &mut Catchup) -> Result<()> {
    let mut failures: Vec<(String, String)> = Vec::new();
    let mut spent = 0;
    for (session, from) in spans {
        let mut to = u64::MAX;
        for (search, allowance) in [(Search::All, budget * 2 / 3), (Search::User, budget)] {
            let only_user = matches!(search, Search::User);
            if only_user != catchup.is_cut || spent >= allowance {
                continue;
            }
            let is_whole = session.each(workspace, search, *from..to, &mut |position, events| {
                catchup.skipped_lines += usize::from(events.is_none());
                let events = events.unwrap_or_default().into_iter().rev();
                let wanted = events.filter(|event| !only_user || matches!(event, Event::User(_)));
                let messages: Vec<_> = wanted.filter_map(|event| describe(event, &mut failures)).collect();
                let size: usize = messages.iter().map(|(who, text)| who.len() + text.len() + 3).sum();
                if spent + size > allowance {
                    return Ok(false);
                }
                (spent, to) = (spent + size, position);
                catchup.messages.extend(messages);
                Ok(true)
            })?;
            if !is_whole && std::mem::replace(&mut catchup.is_cut, true) {
                spent = budget;
            }
        }
    }
    catchup.messages.reverse();
    Ok(())
}

/// Events come newest first, so a failure is known before its call.
fn describe(event: Event, failures: &mut Vec<(String, String)>) -> Option<(&'static str, String)> {
    let short = |text: &str, limit: usize| clip(&one_line(&text[..text.floor_char_boundary(limit * 4)]), limit);
    let is_from_host = |text: &str| {
        let openings =
            ["<local-command", "<command-", "<task-notification", "<system-reminder", "<environment_context"];
        openings
            .iter()
            .chain(&["<user_instructions", "# AGENTS.md"])
            .any(|opening| text.trim_start().starts_with(opening))
    };
    let message = match event {
        Event::User(text) if !is_from_host(&text) => ("user", short(&text, USER_TEXT_LIMIT)),
        Event::Assistant(text) => ("assistant", short(&text, TEXT_LIMIT)),
        Event::Call { id, name, detail, writes } => {
            let failure = failures.iter().rposition(|(failed, _)| *failed == id).map(|at| failures.remove(at).1);
            let detail = short(&detail, if writes { TEXT_LIMIT } else { DETAIL_LIMIT });
            let ending = failure.map_or(String::new(), |text| format!(" (failed: {text})"));
            ("tool", format!("{} {detail}", short(&name, DETAIL_LIMIT)).trim_end().to_string() + &ending)
        }
        Event::Failure { id, text } => {
            failures.push((id, short(&text, DETAIL_LIMIT)));
            return None;
        }
        Event::User(_) | Event::Patched(_) => return None,
    };
    Some(message).filter(|(_, text)| !text.is_empty())
}

fn has_failure(events: &[Event], call: &str) -> bool {
    events.iter().any(|event| matches!(event, Event::Failure { id, .. } if id == call))
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

/// The blocks of a message, or none if it is plain text.
fn blocks(content: &Value) -> &[Value] {
    content.as_array().map_or(&[], Vec::as_slice)
}
