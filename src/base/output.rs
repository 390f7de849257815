//! Reading what a check or an agent printed.

use bstr::ByteSlice;

use crate::base::text::{Loose, clip, one_line};

/// Output as plain lines, without colours and progress bars.
pub fn readable(output: &[u8]) -> String {
    let plain = anstream::adapter::strip_bytes(output).into_vec();
    let lines = plain.lines().map(|line| line.rsplit_str("\r").next().unwrap_or_default().to_str_lossy());
    lines.collect::<Vec<_>>().join("\n").trim_end().into()
}

/// The line of a passing check's output that most likely sums it up.
pub fn last_line(tail: &str) -> String {
    let lines = || tail.lines().rev().filter(|line| line.contains(char::is_alphanumeric));
    let count = lines().take(12).find(|line| line.mentions("pass") && line.contains(|c: char| c.is_ascii_digit()));
    clip(&one_line(count.or(lines().next()).unwrap_or("no output")), 160)
}

/// The line of output that most likely says what went wrong.
pub fn gist(tail: &str) -> String {
    let lines = || tail.lines().rev().filter(|line| line.contains(char::is_alphanumeric));
    let says = |word: &str| lines().find(|line| line.mentions(word) && !line.trim_start().starts_with("at "));
    let telling = ["error:", "assert", "expected", "not ok", "panicked", "error", "fail"].into_iter().find_map(says);
    clip(&one_line(telling.or(lines().next()).unwrap_or("no output")), 160)
}
