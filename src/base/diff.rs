//! Line differences between two versions of a file.

use bstr::ByteSlice;
use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};

#[derive(Default)]
pub struct Difference {
    /// The numbers of the new lines, from 1.
    pub added: Vec<usize>,
    pub removed: usize,
    pub patch: String,
}

impl Difference {
    /// None stands for a file that is absent. A binary file has no lines.
    pub fn between(file: &str, before: Option<&[u8]>, after: Option<&[u8]>) -> Self {
        let side =
            |prefix: &str, bytes: Option<&[u8]>| bytes.map_or("/dev/null".into(), |_| format!("{prefix}/{file}"));
        let header = format!("--- {}\n+++ {}\n", side("a", before), side("b", after));
        if [before, after].iter().flatten().any(|bytes| memchr::memchr(0, bytes).is_some()) {
            return Self { patch: format!("Binary file {file} differs\n"), ..Self::default() };
        }
        // Git may store LF for a file that is checked out with CRLF.
        let text = |bytes: Option<&[u8]>| bytes.unwrap_or_default().to_str_lossy().replace("\r\n", "\n");
        let (before, after) = (text(before), text(after));
        let input = InternedInput::new(before.as_str(), after.as_str());
        let diff = Diff::compute(Algorithm::Histogram, &input);
        let printer = BasicLineDiffPrinter(&input.interner);
        Self {
            added: diff.hunks().flat_map(|hunk| hunk.after).map(|index| index as usize + 1).collect(),
            removed: diff.count_removals() as usize,
            patch: format!("{header}{}", diff.unified_diff(&printer, UnifiedDiffConfig::default(), &input)),
        }
    }
}
