//! Plan text on its way to the page. All of it passes through here.

use super::model::{Card, DiffLine, Html};
use crate::base::markdown::{block_html, inline_html};
use crate::base::output;

/// More would make the page slow, and nobody would read them.
const DIFF_LINES: usize = 2000;

#[derive(Clone, Copy)]
pub struct Show {
    /// What checks printed.
    pub output: bool,
    pub diffs: bool,
}

impl Show {
    pub const ALL: Self = Self { output: true, diffs: true };

    pub fn plain(self, text: &str) -> String {
        if self.output { text.into() } else { output::without_quotes(text) }
    }

    pub fn block(self, text: &str) -> Html {
        Html(block_html(&self.plain(text.trim_start_matches('\u{FEFF}'))))
    }

    pub fn inline(self, text: &str) -> Html {
        Html(inline_html(&self.plain(text)))
    }

    pub fn card(self, card: crate::formats::Card) -> Card {
        Card {
            id: card.id,
            title: self.inline(&card.title),
            tags: card.tags,
            body: self.block(&card.body),
            anchors: card.anchors,
        }
    }

    pub fn diff(self, patch: &str) -> Vec<DiffLine> {
        let (mut shown, mut lines) = (Vec::new(), patch.lines().peekable());
        while shown.len() < DIFF_LINES
            && let Some(line) = lines.next()
        {
            let is_header = line.starts_with("--- a/") || line == "--- /dev/null";
            let (kind, text) = match lines.next_if(|next| is_header && next.starts_with("+++ ")) {
                Some(next) => ("file", next.strip_prefix("+++ b/").or(line.strip_prefix("--- a/")).unwrap_or(next)),
                None if line.starts_with('+') => ("added", line),
                None if line.starts_with('-') => ("removed", line),
                None if line.starts_with(' ') => ("same", line),
                None => ("gap", line),
            };
            shown.push(DiffLine { kind, text: self.plain(text) });
        }
        let left = lines.count();
        shown.extend((left > 0).then(|| DiffLine { kind: "gap", text: format!("… and {left} more lines") }));
        shown
    }
}
