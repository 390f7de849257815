//! The block that a compressed file keeps its summary in.

use std::ops::Range;

use crate::base::markdown::{Document, Line};

pub const OPEN: &str = "<!-- COMPRESSED-SUMMARY -->";
pub const CLOSE: &str = "<!-- /COMPRESSED-SUMMARY -->";

pub struct Marker {
    pub line: usize,
    pub opens: bool,
}

/// A marker counts only alone on a line and outside code.
pub fn markers(document: &Document) -> Vec<Marker> {
    let candidates = document.comments.iter().filter(|comment| {
        let text = &document.text()[(*comment).clone()];
        text.ends_with(OPEN) || text.ends_with(CLOSE)
    });
    let marker = |line: Line| match line.raw.trim() {
        OPEN => Some(Marker { line: line.index, opens: true }),
        CLOSE => Some(Marker { line: line.index, opens: false }),
        _ => None,
    };
    candidates.filter_map(|comment| marker(document.line_at(comment.end - 1))).collect()
}

/// The line indexes of the first block, markers included.
pub fn block(document: &Document) -> Option<Range<usize>> {
    let markers = markers(document);
    markers.windows(2).find(|pair| pair[0].opens && !pair[1].opens).map(|pair| pair[0].line..pair[1].line + 1)
}

/// Whether there is no marker, or exactly one block.
pub fn is_balanced(document: &Document) -> bool {
    matches!(markers(document)[..], [] | [Marker { opens: true, .. }, Marker { opens: false, .. }])
}

/// The value of a `<!-- name: value -->` line in the block.
pub fn recorded<'a>(document: &'a Document, block: &Range<usize>, name: &str) -> Option<&'a str> {
    document.lines_in(block.clone()).find_map(|line| {
        let inner = line.raw.trim().strip_prefix("<!--")?.strip_suffix("-->")?;
        Some(inner.trim().strip_prefix(name)?.strip_prefix(':')?.trim())
    })
}
