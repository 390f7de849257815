//! Whether the user has agreed to the plan as it reads now.

/// What an approval is of, and what was last approved.
#[derive(Clone, Default)]
pub struct ApprovalTerms {
    /// Whether no step may be worked on without one. An approval that was given binds in any plan.
    pub is_required: bool,
    /// A digest of the text that an approval covers.
    pub digest: String,
    pub approved: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Approval {
    NotNeeded,
    Missing,
    Holds,
    /// The plan has changed since.
    Void,
}

impl ApprovalTerms {
    pub fn standing(&self) -> Approval {
        match &self.approved {
            Some(digest) if *digest == self.digest => Approval::Holds,
            Some(_) => Approval::Void,
            None if self.is_required => Approval::Missing,
            None => Approval::NotNeeded,
        }
    }
}

impl Approval {
    /// As `--json` has it.
    pub fn name(self) -> &'static str {
        ["none", "missing", "matches", "mismatch"][self as usize]
    }

    pub fn is_lacking(self) -> bool {
        matches!(self, Self::Missing | Self::Void)
    }
}
