//! Folds the older part of a long log into a summary.

pub mod changelog;
pub mod decisions;

use serde::Serialize;

use crate::base::markdown::Document;
use crate::formats::Location;
use crate::world::error::Result;

/// What one of the two compressions did, in the shape that `bootstrap.mjs` exports.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Compression {
    pub compressed: bool,
    pub before_lines: usize,
    pub after_lines: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elided_count: Option<usize>,
    pub reason: &'static str,
}

impl Compression {
    fn skipped(lines: usize, reason: &'static str) -> Self {
        Self { compressed: false, before_lines: lines, after_lines: lines, elided_count: None, reason }
    }

    fn done(before_lines: usize, after: &[u8]) -> Self {
        let after_lines = memchr::memchr_iter(b'\n', after).count() + 1;
        Self { compressed: true, before_lines, after_lines, elided_count: None, reason: "compressed" }
    }

    /// The file, if it is long enough to compress; otherwise the result.
    fn candidate(plan: &Location, file: &str, threshold: i64) -> Result<std::result::Result<Document, Self>> {
        Ok(match crate::world::error::tolerate(plan.workspace.document(&plan.path(file)))? {
            Ok(Some(document)) if document.is_blank() => Err(Self::skipped(0, "empty")),
            Ok(Some(document)) if document.split_count() as i64 <= threshold => {
                Err(Self::skipped(document.split_count(), "under-threshold"))
            }
            Ok(Some(document)) => Ok(document),
            _ => Err(Self::skipped(0, "missing")),
        })
    }
}
