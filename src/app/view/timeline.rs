//! An event as a line of the timeline.

use super::Show;
use super::model::{Happening, HappeningKind as Kind};
use crate::engine::Work;
use crate::model::{Event, Fact, Operation, State};

/// None for an event that another one, or another part of the page, tells better.
pub fn happening(work: &Work, event: &Event, show: Show) -> Option<Happening> {
    let unit = work.location.info().unit;
    let of_step = |what: &str| match &event.step {
        Some(id) => format!("{}{} {id}: {what}", unit[..1].to_uppercase(), &unit[1..]),
        None => what[..1].to_uppercase() + &what[1..],
    };
    let (kind, title, text) = match &event.fact {
        Fact::Moved { from, to, why, .. } => {
            (if *to == State::Pivot { Kind::Pivot } else { Kind::Move }, format!("{from} → {to}"), why.clone())
        }
        Fact::Approved { words, .. } => (Kind::Approval, "Approved".into(), words.clone().unwrap_or_default()),
        Fact::Started => (Kind::Move, of_step("started"), String::new()),
        Fact::Failed { text, .. } => {
            (Kind::DeadEnd, of_step("failed"), if show.output { event.with_quote(text) } else { text.clone() })
        }
        Fact::Fixed { text } => (Kind::Note, of_step("fixed"), text.clone()),
        Fact::Done { subject, .. } => (Kind::Done, of_step("done"), subject.clone()),
        Fact::Skipped { why } => (Kind::Note, of_step("skipped"), why.clone()),
        Fact::Blocked { why } => (Kind::DeadEnd, of_step("blocked"), why.clone()),
        Fact::Verified(evidence) if evidence.method == crate::model::Method::Waived => return None,
        Fact::Verified(evidence) if evidence.passed => (Kind::Done, "Criterion met".into(), evidence.criterion.clone()),
        Fact::Verified(evidence) => (Kind::DeadEnd, "Criterion not met".into(), evidence.criterion.clone()),
        Fact::RolledBack { subject, reopened } if reopened.is_empty() => {
            (Kind::DeadEnd, subject.clone(), String::new())
        }
        Fact::RolledBack { subject, reopened } => {
            (Kind::DeadEnd, subject.clone(), format!("Open again: {}", reopened.join(", ")))
        }
        // Only a changelog tells of this rollback.
        Fact::Changed { subject, files } if event.id.is_empty() && files[0].operation == Operation::Revert => {
            (Kind::DeadEnd, of_step("taken back"), subject.clone())
        }
        Fact::Note { text } | Fact::Remark { text } => (Kind::Note, "Note".into(), text.clone()),
        Fact::Closed { why } => (Kind::Move, "Closed".into(), why.clone()),
        _ => return None,
    };
    Some(Happening { kind, title, text: show.inline(&text), time: event.time.clone() })
}
