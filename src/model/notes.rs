//! What a plan has found out and decided.

/// The findings that planning needs.
pub const MIN_FINDINGS: usize = 3;

/// Each entry is one line.
#[derive(Default)]
pub struct Notes {
    pub findings: Vec<String>,
    /// The file that they are in, if they have one to themselves.
    pub findings_file: Option<crate::base::markdown::Document>,
    pub constraints: Vec<String>,
    pub corrections: Vec<String>,
    pub decisions: Vec<LoggedDecision>,
    pub errors: Vec<String>,
    pub blockers: Vec<String>,
    /// How the exploration was rated.
    pub confidence: Option<String>,
    /// Whether a decision splits the goal into sub-goals.
    pub has_decomposition: bool,
}

#[derive(Default)]
pub struct LoggedDecision {
    pub id: Option<String>,
    pub choice: String,
    pub trade_off: Option<String>,
    pub is_pivot: bool,
    /// Of a pivot: what was given up, and where the plan heads instead.
    pub what_failed: Option<String>,
    pub direction: Option<String>,
}

/// What has been said against the result.
#[derive(Default)]
pub struct Critique {
    /// Whether this iteration has had an adversarial review.
    pub is_reviewed: bool,
    /// Each concern, for the report.
    pub concerns: Vec<String>,
    /// Those that keep the plan from closing, unless the user overrules them.
    pub objections: Vec<String>,
}

impl Critique {
    /// What an adversarial review can conclude. Only the first lets a plan close.
    pub const VERDICTS: [&str; 3] = ["READY_TO_CLOSE", "NEEDS_WORK", "NEEDS_INVESTIGATION"];
}

#[derive(Clone, Copy, Default)]
pub struct Finding<'a> {
    pub title: &'a str,
    pub text: &'a str,
    /// If it is a constraint: HARD, SOFT or GHOST.
    pub class: Option<&'a str>,
    /// A comment that records the state of the files which it cites, so that its age can be told later.
    pub stamp: &'a str,
}

impl Finding<'_> {
    /// For a format that keeps findings in a plain list.
    pub fn in_one_piece(&self) -> String {
        let class = self.class.map_or(String::new(), |class| format!("[{class}] "));
        format!("{}: {class}{}", crate::base::text::one_line(self.title), self.text)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Decision<'a> {
    pub choice: &'a str,
    pub cost: &'a str,
    pub why: Option<&'a str>,
    pub context: Option<&'a str>,
    /// The sub-goals of a decomposition.
    pub parts: &'a [&'a str],
}

impl Decision<'_> {
    /// Everything but the choice, for a format that has one place for it.
    pub fn reason(&self) -> String {
        let cost = format!("Cost: {}", self.cost);
        let parts = self.context.iter().chain(&self.why).chain(self.parts).copied().chain([cost.as_str()]);
        parts.map(|part| part.trim_end_matches('.')).collect::<Vec<_>>().join(". ")
    }
}

/// The decision to give an approach up.
#[derive(Default)]
pub struct Pivot<'a> {
    pub why: &'a str,
    pub learned: Option<&'a str>,
    pub cause: Option<&'a str>,
    pub direction: Option<&'a str>,
    /// The engine fills in the rest: how the iteration went, and what it changed.
    pub context: String,
    pub totals: super::Totals,
    /// From the second pivot on: the directions so far, and how far they agree.
    pub momentum: Option<(String, String)>,
}
