//! Reading what a check or an agent printed.

use bstr::ByteSlice;

use crate::base::text::{Loose, clip, one_line, split_number};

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

/// Plan text without the lines of output that the engine has quoted in it.
pub fn without_quotes(text: &str) -> String {
    text.split_inclusive(['\r', '\n'])
        .flat_map(|line| [before_quote(line.trim_end_matches(['\r', '\n'])), ending(line)])
        .collect()
}

fn ending(line: &str) -> &str {
    &line[line.trim_end_matches(['\r', '\n']).len()..]
}

/// A line up to the output that it quotes. That follows a check's ending: in a failed try, and in a table of results.
pub fn before_quote(line: &str) -> &str {
    let is_ending = |text: &str| {
        let is_counted = |word| text.strip_prefix(word).and_then(split_number).is_some();
        is_counted("exit ") || is_counted("stopped after ") || text.starts_with("killed by a signal")
    };
    let cuts = [("`: ", " — "), ("| ", ": ")].into_iter().flat_map(|(lead, gap)| {
        let start = line.match_indices(lead).map(|(at, _)| at + lead.len()).find(|start| is_ending(&line[*start..]))?;
        Some(start + line[start..].find(gap)?)
    });
    &line[..cuts.min().unwrap_or(line.len())]
}
