//! What was said and done since the plan was last written, from the hosts' transcripts.
//!
//! A transcript may be hundreds of megabytes, so it is searched from its end and only the hits cross into the core.

mod claude;
mod codex;
mod gather;
mod last_write;
mod message;
mod opencode;
mod session;
mod subject;

use gather::Span;
use last_write::Write;
use serde_json::Value;
pub use session::Host;
pub use subject::Subject;

use crate::world::error::Result;
use crate::world::workspace::Workspace;

/// How many sessions back the last write is looked for.
const SESSIONS: usize = 20;

/// One thing in a transcript.
enum Event {
    User(String),
    Assistant(String),
    /// `detail` is its path or its command.
    Call {
        id: String,
        name: String,
        detail: String,
        /// Where it ran, from the folder that the session was started in.
        folder: String,
        writes: bool,
    },
    /// Of a call that ran to its end.
    Output {
        id: String,
        text: String,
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
    let mut spans: Vec<Span> = Vec::new();
    let mut latest: Option<(usize, Write)> = None;
    for session in &sessions {
        // A file that has not changed since a write holds nothing later.
        let is_older = |(at, write): &(usize, Write)| session.modified < write.time.min(spans[*at].session.modified);
        if spans.len() == SESSIONS || latest.as_ref().is_some_and(is_older) {
            break;
        }
        let Some(start) = session.start(workspace, subject)? else { continue };
        if let Some(write) = last_write::of(workspace, subject, session, &start)?
            && latest.as_ref().is_none_or(|(_, latest)| write.time > latest.time)
        {
            latest = Some((spans.len(), write));
        }
        spans.push(Span { session, range: 0..u64::MAX, since: 0 });
    }
    catchup.sessions = spans.len();
    if let Some((at, write)) = latest {
        spans.iter_mut().for_each(|span| span.since = write.time);
        (spans[at].range.start, spans[at].since) = (write.position + 1, 0);
        catchup.last_write = Some((spans[at].session.name(), write.what));
        gather::fill(workspace, &mut spans, budget, &mut catchup)?;
    }
    Ok(catchup)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

/// The blocks of a message, or none if it is plain text.
fn blocks(content: &Value) -> &[Value] {
    content.as_array().map_or(&[], Vec::as_slice)
}
