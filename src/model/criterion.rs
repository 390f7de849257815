//! A success criterion, the evidence for it, and whether that still holds.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Run,
    Observed,
    Waived,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Evidence {
    /// The criterion's whole text, so that a reworded one has no evidence.
    pub criterion: String,
    pub method: Method,
    pub passed: bool,
    pub flaky: bool,
    /// The criterion gives a check, and this is something else.
    #[serde(default)]
    pub is_substitute: bool,
    /// The command, what was observed, or the user's reason.
    pub how: String,
    /// How the check ended, such as `exit 0`.
    pub ending: String,
    /// The name of the stored tree that it is evidence about.
    pub tree: String,
    /// The file that has the check's output, in the plan's local folder.
    #[serde(default)]
    pub log: String,
}

#[derive(Default)]
pub struct Criterion {
    pub number: usize,
    pub text: String,
    pub evidence: Option<Evidence>,
    /// When the evidence was taken, and a line of its check's output.
    pub time: String,
    pub quote: String,
    /// The files that have changed since.
    pub changed: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Pending,
    Stale,
    Waived,
    Pass,
    Fail,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["PENDING", "STALE", "WAIVED", "PASS", "FAIL"][self as usize]
    }
}

impl Criterion {
    pub fn verdict(&self) -> Verdict {
        match &self.evidence {
            None => Verdict::Pending,
            Some(_) if !self.changed.is_empty() => Verdict::Stale,
            Some(evidence) if evidence.method == Method::Waived => Verdict::Waived,
            Some(evidence) if evidence.passed => Verdict::Pass,
            Some(_) => Verdict::Fail,
        }
    }

    pub fn is_met(&self) -> bool {
        matches!(self.verdict(), Verdict::Pass | Verdict::Waived)
    }

    pub fn has_failed(&self) -> bool {
        self.verdict() == Verdict::Fail
    }

    /// Whether it has fresh evidence, for it or against it.
    pub fn is_checked(&self) -> bool {
        self.is_met() || self.has_failed()
    }
}
