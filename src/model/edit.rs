//! The changes that the engine asks a format to make in its files.

use super::{Criterion, Decision, Event, Finding, Pivot, Status};

/// Only [`Edit::SetStatus`] is needed to work on a plan. A format declines any edit that it has no place for.
#[derive(Clone, Copy)]
pub enum Edit<'a> {
    /// `note` is the proof of a step that is done, or the reason for any other status.
    SetStatus {
        ids: &'a [String],
        status: Status,
        note: &'a str,
    },
    /// Takes back a status that an agent wrote, and changes nothing else.
    RestoreStatus {
        id: &'a str,
        status: Status,
    },
    /// Writes down, in the format's own way, an event that is in the record.
    Log(&'a Event),

    AddStep {
        title: &'a str,
        after: Option<&'a str>,
        needs: &'a [&'a str],
    },
    RenameStep {
        id: &'a str,
        title: &'a str,
    },
    RemoveStep {
        id: &'a str,
    },
    /// Adds a small fix after the last step. It needs no new approval.
    AddFix {
        title: &'a str,
    },

    AddFindings(&'a [Finding<'a>]),
    /// `which` is a finding's number or title.
    CorrectFinding {
        which: &'a str,
        finding: Finding<'a>,
    },
    ContradictAtlas(Finding<'a>),
    AddReview {
        verdict: &'a str,
        finding: Finding<'a>,
    },
    AddDecision(Decision<'a>),
    AddPivot(&'a Pivot<'a>),
    /// Texts of the form `key: value`, noted with the time.
    AddFacts(&'a [String]),

    SetBranch(&'a str),
    SetScope(&'a [String]),
    SetResults(&'a Results<'a>),
    /// Makes the plan need an approval that it has not got.
    RequireApproval,
    ClearApproval,
    /// A fresh context takes the plan up.
    Resume,

    /// Makes it the active plan, or no longer so.
    Select,
    Deselect,
    Summarize(&'a Closing<'a>),
    /// `reason` says how it ended.
    Close {
        reason: &'a str,
    },
}

/// What came of an edit.
#[derive(Default)]
pub struct Applied {
    /// The number or id of what was added or changed.
    pub id: Option<String>,
    /// The file that took it, or that the plan has moved to.
    pub file: Option<String>,
    /// The plan had it already.
    pub is_repeat: bool,
    /// What the caller should know, in the format's own terms.
    pub remarks: Vec<String>,
}

/// Where the criteria stand, for a format that shows that in a file.
pub struct Results<'a> {
    pub criteria: &'a [Criterion],
    /// The results of the last iteration no longer count.
    pub is_new_iteration: bool,
    /// Whether a line of a check's output may be written.
    pub may_quote: bool,
    /// The changed files that the plan does not list.
    pub drift: Vec<String>,
    /// The numbers of the criteria that passed in the last iteration, and fail now.
    pub regressions: Vec<usize>,
    /// For each measure: its last value, its value now, and the difference.
    pub convergence: Vec<(&'static str, [String; 3])>,
    pub recommendation: super::State,
}

/// What is known of a plan as it ends.
#[derive(Default)]
pub struct Closing<'a> {
    /// In the words of whoever closes it.
    pub outcome: Option<&'a str>,
    /// Such as `2 of 2 criteria verified`. None for a plan that is abandoned.
    pub verified: Option<&'a str>,
    pub was_any_check_run: bool,
    pub issues: Vec<String>,
    pub files: Vec<String>,
    /// Each place in the code, and the decision that it names.
    pub anchors: Vec<(String, String)>,
    pub lessons: Vec<String>,
    /// What the plan has left lying about, and the whole report on that.
    pub leftovers: Vec<String>,
    pub hygiene: String,
}
