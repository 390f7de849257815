//! One thing that a plan recorded.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Finding,
    Decision,
    Attempt,
    Pivot,
    Lesson,
    Atlas,
    Summary,
    /// A change that a step made to one file.
    Step,
}

impl Kind {
    pub const ALL: [Self; 8] = [
        Self::Finding,
        Self::Decision,
        Self::Attempt,
        Self::Pivot,
        Self::Lesson,
        Self::Atlas,
        Self::Summary,
        Self::Step,
    ];

    pub fn name(self) -> &'static str {
        ["finding", "decision", "attempt", "pivot", "lesson", "atlas", "summary", "step"][self as usize]
    }
}

#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub kind: Kind,
    /// Empty for what all plans share.
    pub plan: String,
    pub file: String,
    pub line: usize,
    /// A decision's id, or a step's.
    pub id: String,
    /// What is shown.
    pub text: String,
    /// A finding's correction, or what fixed a failure.
    pub sequel: String,
    /// The files that it names, each with `#` and a digest if their contents then are known.
    pub cites: Vec<String>,
}

/// An entry with all that it is found by.
#[derive(Default)]
pub struct Draft {
    pub entry: Passage,
    /// Searched, and not shown.
    pub more: String,
    /// Files that other records tie it to.
    pub touches: Vec<String>,
}
