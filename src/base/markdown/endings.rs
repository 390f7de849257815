//! Line endings: LF, CRLF or a lone CR, as in CommonMark and in editors.

use std::ops::Range;

/// Each line without its ending, and whether it has one. The CR CR LF of a file converted twice is one ending.
pub(super) fn split(bytes: &[u8]) -> impl Iterator<Item = (Range<usize>, bool)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let end = start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        next = match bytes[end..] {
            [b'\r', b'\r', b'\n', ..] => end + 3,
            [b'\r', b'\n', ..] => end + 2,
            _ => end + 1,
        };
        Some((start..end, end < bytes.len()))
    })
}

/// Like `str::lines`, for any ending.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    split(text.as_bytes()).map(|(line, _)| &text[line])
}

/// The ending that new lines get.
pub(super) fn usual(text: &str) -> &'static str {
    match memchr::memchr(b'\n', text.as_bytes()) {
        Some(at) if text[..at].ends_with('\r') => "\r\n",
        None if text.contains('\r') => "\r",
        _ => "\n",
    }
}
