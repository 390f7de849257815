//! What crosses to the page. Its TypeScript types are generated from these.

use serde::{Deserialize, Serialize};
#[cfg(target_arch = "wasm32")]
use tsify::Tsify;

use crate::engine::comments::Comment;
use crate::model::{Diagnostic, Step};

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct Question {
    pub topic: Topic,
    /// By default the plan that the viewer was started on.
    #[serde(default)]
    pub plan: String,
    #[serde(default)]
    pub path: String,
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub quote: String,
    /// Of the plan on screen.
    #[serde(default)]
    pub version: String,
    /// Of a comment.
    #[serde(default)]
    pub id: u32,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Plan,
    Problems,
    File,
    Plans,
    Memory,
    Search,
    Comment,
    Withdraw,
    Approve,
    RequestChanges,
}

/// Markup that is safe to put in a page. Any other string is plain text.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct Html(pub(super) String);

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct PlanView {
    pub id: String,
    pub format: &'static str,
    /// What such a plan is called.
    pub kind: &'static str,
    pub title: String,
    pub state: String,
    pub closed: bool,
    /// 0 where the format has none.
    pub iteration: u32,
    pub need: Need,
    /// A digest of the text that an approval would be of.
    pub version: String,
    pub approval: ApprovalView,
    pub text: Html,
    pub states: Vec<&'static str>,
    pub edges: Vec<Edge>,
    pub steps: Vec<StepView>,
    pub criteria: Vec<CriterionView>,
    pub findings: Vec<Card>,
    pub corrections: Vec<Html>,
    pub decisions: Vec<Card>,
    pub timeline: Vec<Happening>,
    /// The last events of an unattended run, as plain text.
    pub run: Vec<String>,
    /// Newest first.
    pub comparisons: Vec<Comparison>,
    pub comments: Vec<Comment>,
    /// From the project's root.
    pub files: Vec<String>,
}

/// What the plan is waiting for.
#[derive(Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct Need {
    /// Whether that is the user.
    pub yours: bool,
    pub title: &'static str,
    pub detail: Html,
    /// The view to judge by, if any.
    pub see: &'static str,
}

#[derive(Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct ApprovalView {
    pub holds: bool,
    pub possible: bool,
    /// What the plan lacks before it is possible.
    pub gaps: Vec<Html>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct Edge {
    pub from: &'static str,
    pub to: &'static str,
    pub taken: usize,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct StepView {
    pub step: Step,
    pub title: Html,
    pub body: Html,
    pub proof: Html,
    pub attempts: Vec<Happening>,
    pub changes: Vec<FileEdit>,
    pub diff: Vec<DiffLine>,
    pub output: String,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct FileEdit {
    pub commit: String,
    pub path: String,
    pub operation: String,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct DiffLine {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "'added' | 'removed' | 'same' | 'file' | 'gap'"))]
    pub kind: &'static str,
    pub text: String,
}

#[derive(Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct CriterionView {
    pub number: usize,
    pub text: Html,
    /// PENDING, PASS, FAIL, STALE or WAIVED; or CLAIMED, where only verification.md says that it passed.
    pub result: &'static str,
    /// `run`, `observed`, `waived`, or nothing.
    pub method: &'static str,
    pub how: Html,
    pub time: String,
    pub flaky: bool,
    /// Why it may not be relied on.
    pub caveat: String,
    pub output: String,
}

/// A finding, a decision or a part of the project's memory.
#[derive(Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct Card {
    pub id: String,
    pub title: Html,
    pub tags: Vec<String>,
    pub body: Html,
    pub anchors: Vec<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct Happening {
    pub kind: HappeningKind,
    pub title: String,
    pub text: Html,
    /// Empty where none is on record.
    pub time: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum HappeningKind {
    Move,
    Pivot,
    DeadEnd,
    Approval,
    Done,
    Note,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct Comparison {
    pub title: String,
    pub lines: Vec<DiffLine>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct FileView {
    pub path: String,
    pub html: Html,
    pub lines: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify), tsify(missing_as_null))]
pub struct PlanRow {
    pub id: String,
    pub title: String,
    pub state: String,
    pub active: bool,
    /// Why it cannot be read.
    pub fault: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct Match {
    /// The plan that `path` is a file of, or nothing.
    pub plan: String,
    pub kind: String,
    pub text: String,
    pub path: String,
    pub line: usize,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct Export {
    pub plan: PlanView,
    pub problems: Vec<Diagnostic>,
    pub files: Vec<FileView>,
}
