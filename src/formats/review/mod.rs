//! A plan review: numbered plans and feedback, and the log of their rounds. See `docs/review.md`.

mod format;
mod prompt;
mod session;
#[cfg(test)]
mod tests;
pub mod verdict;

pub use format::Reviews;
pub use session::{Review, Stage};
use verdict::Verdict;

use super::phases::seeds::plain;
use crate::base::clock::Moment;
use crate::base::markdown::{Document, Section, bullet};
use crate::base::text::{Loose, clip, split_number};

pub const HOME: &str = ".claude/workflows";
/// In `plans/.local/`: names the review that was last started or chosen.
pub const POINTER: &str = "review";
pub const PREFIX: &str = "plan-review-";
pub const TASK: &str = "task.md";
pub const LOG: &str = "conversation.md";
pub const ROUND_CAP: u32 = 5;
pub const ACCEPTED: &str = "Accepted by the user";
pub const CLOSED: &str = "Closed";
const OUTCOME: &str = "Final Outcome";
const POINTS_SHOWN: usize = 5;

pub fn plan_file(round: u32) -> String {
    format!("plan-v{round}.md")
}

pub fn feedback_file(round: u32) -> String {
    format!("feedback-v{round}.md")
}

/// conversation.md.
pub struct Log(pub Document);

pub struct Round {
    pub number: u32,
    /// None for a round that was skipped.
    pub verdict: Option<Verdict>,
    pub points: Vec<String>,
}

impl Log {
    /// `subject` is the plan under review, if it is one that exists already.
    pub fn seed(task: &str, subject: Option<&str>, now: Moment) -> String {
        let subject = subject.map_or(String::new(), |name| format!("**Reviews:** {name}\n"));
        format!(
            "# Plan-Review Session\n\n**Started:** {}\n**Task:** {}\n{subject}",
            now.timestamp(),
            clip(&plain(task), 300)
        )
    }

    pub fn field(&self, label: &str) -> Option<&str> {
        self.0.lines().take_while(|line| !line.text.starts_with("## ")).find_map(|line| line.field(label))
    }

    /// The rounds that are over.
    pub fn rounds(&self) -> Vec<Round> {
        let round = |section: Section| {
            let (number, _) = split_number(section.heading.title.after("Iteration")?.trim_start())?;
            let line = section.lines().find(|line| line.field("Verdict").is_some())?;
            let items =
                section.lines().filter(|line| ["Plan", "Feedback", "Verdict"].iter().all(|l| line.field(l).is_none()));
            let points = items.filter_map(|line| Some(line.item()?.text.to_string())).collect();
            Some(Round { number, verdict: verdict::on_line(line.text), points })
        };
        self.0.sections().filter_map(round).collect()
    }

    /// How the review ended, in its own words.
    pub fn outcome(&self) -> Option<&str> {
        let line = self.0.section(OUTCOME)?.lines().find(|line| !line.is_blank());
        Some(line.map_or("", |line| line.field("Result").unwrap_or(line.text)))
    }

    /// The failure that the log ends on, while it waits for a choice.
    pub fn failure(&self) -> Option<&str> {
        let last = self.0.sections().filter(|section| section.heading.level == 2).last()?;
        let waits = last.heading.title.begins("Error") && last.lines().all(|line| line.field("Choice").is_none());
        waits.then(|| last.lines().find_map(|line| line.field("Failed")).unwrap_or("an agent failed"))
    }

    fn with(&self, text: &str) -> Self {
        Self(Document::parse(self.0.edit().append_lines(text).apply()))
    }

    fn with_block(&self, title: &str, body: &str) -> Self {
        self.with(&format!("\n---\n\n## {title}\n\n{body}"))
    }

    pub fn with_round(&self, round: &Round) -> Self {
        let (plan, feedback) = (plan_file(round.number), feedback_file(round.number));
        let verdict = round.verdict.map_or("none (skipped)", Verdict::name);
        let body =
            format!("**Plan:** [{plan}](./{plan})\n**Feedback:** [{feedback}](./{feedback})\n**Verdict:** {verdict}");
        self.with_block(&format!("Iteration {}", round.number), &(body + &list("Key feedback points:", &round.points)))
    }

    pub fn with_failure(&self, agent: &str, round: u32, why: &str, now: Moment) -> Self {
        let body = format!("**Failed:** the {agent}, in round {round}: {}", clip(&plain(why), 300));
        self.with_block(&format!("Error [{}]", now.timestamp()), &body)
    }

    pub fn with_field(&self, label: &str, value: &str) -> Self {
        self.with(&format!("\n**{label}:** {value}"))
    }

    /// Whether a field follows the outcome.
    pub fn has_field(&self, label: &str) -> bool {
        let says_so = |line: crate::base::markdown::Line| line.item().is_none() && line.field(label).is_some();
        self.0.section(OUTCOME).is_some_and(|section| section.lines().any(says_so))
    }

    /// `last_plan` is the round of the latest plan that was written.
    pub fn with_outcome(&self, result: &str, last_plan: Option<u32>) -> Self {
        let mut body = format!("**Result:** {result} after {} round(s)", self.rounds().len());
        body += &list("**Key improvements:**", &self.improvements());
        if let Some(plan) = last_plan.map(plan_file) {
            body += &format!("\n\n**Final plan:** [{plan}](./{plan})");
        }
        self.with_block(OUTCOME, &body)
    }

    /// The points that a later plan answered.
    pub fn improvements(&self) -> Vec<String> {
        let mut rounds = self.rounds();
        rounds.pop();
        rounds.into_iter().flat_map(|round| round.points).collect()
    }
}

fn list(label: &str, points: &[String]) -> String {
    let bullets: String = points.iter().map(|point| format!("\n{}", bullet(point))).collect();
    if points.is_empty() { bullets } else { format!("\n\n{label}{bullets}") }
}

/// The first few bullets of some feedback, from its list of issues if it has one.
pub fn points(feedback: &Document) -> Vec<String> {
    let lists_issues = |section: &Section| {
        ["issue", "concern", "change", "problem"].iter().any(|word| section.heading.title.mentions(word))
    };
    let lines = feedback
        .sections()
        .find(lists_issues)
        .map_or(0..feedback.line_count(), |part| part.heading.line.index..part.end);
    let items = feedback.lines_in(lines).filter(|line| !line.text.mentions("verdict")).filter_map(|line| line.item());
    items
        .filter(|item| item.indent < 2 && !item.text.is_empty())
        .take(POINTS_SHOWN)
        .map(|item| clip(item.text, 200))
        .collect()
}
