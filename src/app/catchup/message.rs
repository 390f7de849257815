//! An event as it is told: on one line, short, and without the secrets that can be recognised.

use super::Event;
use crate::base::shell::secrets::{shown_line, without_named};
use crate::base::text::{clip, cut, one_line};

const TEXT_LIMIT: usize = 300;
/// Until every message has had its turn.
const USER_TEXT_LIMIT: usize = 600;
const DETAIL_LIMIT: usize = 80;
const GAP: &str = " … ";
const HOST_OPENINGS: [&str; 7] = [
    "<local-command",
    "<command-",
    "<task-notification",
    "<system-reminder",
    "<environment_context",
    "<user_instructions",
    "# AGENTS.md",
];

pub(super) struct Message {
    who: &'static str,
    text: String,
    /// How much of the text is sure to be shown.
    length: usize,
}

impl Message {
    pub fn size(&self) -> usize {
        self.who.len() + self.length + 3
    }

    /// Who, and what, with as much more of the text as the `spare` bytes allow.
    pub fn widened(self, spare: &mut usize) -> (&'static str, String) {
        let more = (self.text.len() - self.length).min(*spare);
        *spare -= more;
        (self.who, without_middle(&self.text, self.length + more))
    }
}

/// Events come newest first, so a failure is known before its call.
pub(super) fn describe(event: Event, failures: &mut Vec<(String, String)>, budget: usize) -> Option<Message> {
    let short = |text: &str, limit: usize| clip(&one_line(&without_named(cut(text, limit * 4))), limit);
    let (who, text) = match event {
        Event::User(text) if !HOST_OPENINGS.iter().any(|opening| text.trim_start().starts_with(opening)) => {
            ("user", without_middle(&one_line(&without_named(&text)), budget))
        }
        Event::Assistant(text) => ("assistant", short(&text, TEXT_LIMIT)),
        Event::Call { id, name, detail, writes, .. } => {
            let failure = failures.iter().rposition(|(failed, _)| *failed == id).map(|at| failures.remove(at).1);
            let detail = match writes {
                true => short(&detail, TEXT_LIMIT),
                false => short(&shown_line(cut(&detail, TEXT_LIMIT * 4)), DETAIL_LIMIT),
            };
            let ending = failure.map_or(String::new(), |text| format!(" (failed: {text})"));
            ("tool", format!("{} {detail}", short(&name, DETAIL_LIMIT)).trim_end().to_string() + &ending)
        }
        Event::Failure { id, text } => {
            failures.push((id, short(&text, DETAIL_LIMIT)));
            return None;
        }
        Event::User(_) | Event::Patched(_) | Event::Output { .. } => return None,
    };
    let length = if who == "user" { text.len().min(USER_TEXT_LIMIT).min(budget / 2) } else { text.len() };
    (length > 0).then_some(Message { who, text, length })
}

/// What matters most often comes last.
fn without_middle(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.into();
    }
    let half = limit.saturating_sub(GAP.len()) / 2;
    [&text[..text.floor_char_boundary(half)], GAP, &text[text.ceil_char_boundary(text.len() - half)..]].concat()
}
