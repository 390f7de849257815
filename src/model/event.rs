//! Something that happened to a plan. The record is a list of these.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Evidence, FileChange, State};
use crate::base::markdown::inline_code;
use crate::base::text::clip;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Event {
    /// Unique across machines. Empty for an event that only the plan's files tell of.
    pub id: String,
    /// Empty where none is known.
    pub time: String,
    pub plan: String,
    pub iteration: u32,
    pub step: Option<String>,
    /// `agent` at the command line, `user` in the page, or `runner`.
    pub actor: String,
    pub fact: Fact,
    /// A line of a check's output. It may hold a secret, so it is stored apart from the event.
    #[serde(skip)]
    pub quote: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fact {
    Moved {
        from: State,
        to: State,
        why: String,
        confidence: Option<String>,
    },
    Approved {
        digest: String,
        words: Option<String>,
    },
    Started,
    /// The user's yes to an irreversible step. `title` is a digest, so that it covers no other step of that number.
    Consented {
        title: String,
        words: String,
    },
    /// A step's check ran. Its output is in `log`.
    Checked {
        command: String,
        ending: String,
        passed: bool,
        tree: String,
        log: String,
    },
    /// `tries` counts every failure of the step, and `fixes` those that the leash counts. Both include this one.
    Failed {
        text: String,
        tries: usize,
        fixes: usize,
    },
    Retried {
        words: String,
    },
    /// What made a step pass after it had failed.
    Fixed {
        text: String,
    },
    /// A file was added to those that the plan may change.
    Listed {
        path: String,
    },
    /// The files of a step or a rollback, each with the commit that holds it.
    Changed {
        subject: String,
        files: Vec<FileChange>,
    },
    /// A tick that only the files tell of has no proof.
    Done {
        subject: String,
        proof: Option<Proof>,
    },
    Skipped {
        why: String,
    },
    Blocked {
        why: String,
    },
    Verified(Evidence),
    Checkpoint {
        name: String,
        why: String,
        head: Option<String>,
    },
    RolledBack {
        subject: String,
        reopened: Vec<String>,
    },
    /// A departure from the straight path, which the report shows.
    Note {
        text: String,
    },
    /// Anything else that is worth a line in the timeline.
    Remark {
        text: String,
    },
    Lesson {
        text: String,
    },
    Closed {
        why: String,
    },
}

/// How a step was shown to be done.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Proof {
    Check { command: String, ending: String },
    Observed(String),
}

impl fmt::Display for Proof {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Check { command, ending } => write!(formatter, "{}: {ending}", inline_code(&clip(command, 200))),
            Self::Observed(text) => write!(formatter, "observed: {text}"),
        }
    }
}

impl Event {
    /// An event as a plan's files tell of it. Anyone can write those, so it is never evidence.
    pub fn told(iteration: u32, step: Option<&str>, time: &str, fact: Fact) -> Self {
        let (id, plan, actor) = Default::default();
        Self { id, time: time.into(), plan, iteration, step: step.map(String::from), actor, fact, quote: None }
    }

    pub fn with_quote(&self, text: &str) -> String {
        self.quote.as_ref().map_or(text.into(), |quote| format!("{text} — {quote}"))
    }

    /// What the record and a plan's files agree on when they tell of the same event. Files escape and shorten text.
    fn key(&self) -> (&'static str, Option<(u32, &str)>, String) {
        let (kind, text) = match &self.fact {
            Fact::Moved { from, to, .. } => ("moved", format!("{from}{to}")),
            Fact::Approved { .. } => ("approved", String::new()),
            Fact::Started => ("started", String::new()),
            Fact::Consented { title, .. } => ("consented", title.clone()),
            Fact::Failed { .. } => ("failed", String::new()),
            Fact::Fixed { .. } => ("fixed", String::new()),
            Fact::Listed { path } => ("listed", path.clone()),
            Fact::Changed { subject, .. } => ("changed", subject.clone()),
            Fact::Done { .. } => ("done", String::new()),
            Fact::Skipped { .. } => ("skipped", String::new()),
            Fact::Blocked { .. } => ("blocked", String::new()),
            Fact::Note { text } | Fact::Remark { text } | Fact::Lesson { text } => ("note", text.clone()),
            Fact::Checkpoint { name, .. } => ("checkpoint", name.clone()),
            Fact::Closed { .. } => ("closed", String::new()),
            _ => ("untold", String::new()),
        };
        let text = crate::base::markdown::inline_text(&text).replace("&lt;", "");
        let letters = text.chars().filter(|c| c.is_alphanumeric()).take(40).collect();
        (kind, self.step.as_deref().map(|step| (self.iteration, step)), letters)
    }
}

/// The record, with what only the files tell put in its place: work done by hand, by another tool or elsewhere.
pub fn merged(recorded: &[Event], told: Vec<Event>) -> Vec<Event> {
    let mut unmatched: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (position, event) in recorded.iter().enumerate() {
        unmatched.entry(event.key()).or_default().push(position);
    }
    // The record may have begun later than the files, so the two are matched from their ends.
    let (mut all, mut next) = (recorded.iter().cloned().enumerate().collect::<Vec<_>>(), recorded.len());
    let mut extra = Vec::new();
    for event in told.iter().rev() {
        match unmatched.get_mut(&event.key()).and_then(Vec::pop) {
            Some(position) => {
                next = position;
                if all[position].1.time.is_empty() {
                    all[position].1.time.clone_from(&event.time);
                }
            }
            None => extra.push((next, event.clone())),
        }
    }
    all.splice(..0, extra.into_iter().rev());
    all.sort_by_key(|(position, _)| *position);
    all.into_iter().map(|(_, event)| event).collect()
}
