//! What a step did to the project's files.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Event, Fact};
use crate::base::markdown::inline_text;
use crate::base::text::split_number;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct FileChange {
    pub path: String,
    pub operation: Operation,
    /// How far the change may reach, as `blast-radius.mjs` prints it.
    pub radius: String,
    /// The decision that an added anchor names.
    pub decision: Option<String>,
    pub commit: Option<String>,
}

/// The numbers are of lines.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Operation {
    Create(usize),
    Edit(usize, usize),
    Delete(usize),
    Revert,
}

impl Operation {
    /// Reads what [`Self::spelled`] writes. Any other word is taken for an edit.
    pub fn parse(text: &str) -> Self {
        let count =
            |sign| text.split_once(sign).and_then(|(_, rest)| split_number(rest)).map_or(0, |(n, _)| n as usize);
        match text.split('(').next() {
            Some("CREATE") => Self::Create(count('+')),
            Some("DELETE") => Self::Delete(count('-')),
            Some("REVERT") => Self::Revert,
            _ => Self::Edit(count('+'), count('-')),
        }
    }

    pub fn spelled(self, path: &str) -> String {
        match self {
            Self::Create(added) => format!("CREATE(+{added})"),
            Self::Edit(added, removed) => format!("EDIT(+{added},-{removed})"),
            Self::Delete(removed) => format!("DELETE(-{removed})"),
            Self::Revert => format!("REVERT({})", inline_text(path).replace([')', '|'], "_")),
        }
    }
}

/// What one iteration changed, or all of them.
#[derive(Default)]
pub struct Totals {
    pub files: BTreeSet<String>,
    pub created: BTreeSet<String>,
    pub added: u64,
    pub removed: u64,
}

impl Totals {
    pub fn of(events: &[Event], iteration: Option<u32>) -> Self {
        let mut totals = Self::default();
        for event in events.iter().filter(|event| iteration.is_none_or(|iteration| event.iteration == iteration)) {
            if let Fact::Changed { files, .. } = &event.fact {
                files.iter().for_each(|file| totals.add(file));
            }
        }
        totals
    }

    fn add(&mut self, file: &FileChange) {
        self.files.insert(file.path.clone());
        match file.operation {
            Operation::Create(added) => {
                self.created.insert(file.path.clone());
                self.added += added as u64;
            }
            Operation::Edit(added, removed) => {
                self.added += added as u64;
                self.removed += removed as u64;
            }
            Operation::Delete(removed) => {
                self.created.remove(&file.path);
                self.removed += removed as u64;
            }
            Operation::Revert => {
                self.files.remove(&file.path);
                self.created.remove(&file.path);
            }
        }
    }
}
