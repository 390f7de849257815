//! What is left in code when the work on it is done.

use crate::base::text::is_word_char;
use crate::knowledge::memory::comment_style::CommentStyle;

const DEBUG_CALLS: [&str; 12] = [
    "console.log(",
    "console.debug(",
    "debugger;",
    "dbg!(",
    "breakpoint()",
    "pdb.set_trace(",
    "import pdb",
    "binding.pry",
    "var_dump(",
    "it.only(",
    "test.only(",
    "describe.only(",
];
const MARKS: [&str; 4] = ["TODO", "FIXME", "XXX", "HACK"];

/// What kind of leftover this line is, if any.
pub fn in_line(line: &str, style: CommentStyle) -> Option<&'static str> {
    let line = line.trim();
    let markers = || style.line.iter().copied().chain(style.block.then_some("/*")).chain(style.html.then_some("<!--"));
    let opens_comment = |at: usize| at == 0 || line[..at].ends_with(char::is_whitespace);
    let comment = markers()
        .filter_map(|marker| Some((line.match_indices(marker).find(|(at, _)| opens_comment(*at))?.0, marker)))
        .min();
    let (code, remark) = comment.map_or((line, ""), |(at, marker)| (&line[..at], line[at + marker.len()..].trim()));
    let calls = |call: &&str| {
        code.match_indices(call).any(|(at, _)| !code[..at].ends_with(|c| is_word_char(c) || "\"'`".contains(c)))
    };
    let prints_debug = code.contains("print") && ["\"DEBUG", "'DEBUG"].iter().any(|label| code.contains(label));
    if !style.line.is_empty() && (DEBUG_CALLS.iter().any(calls) || code == "debugger" || prints_debug) {
        Some("debug statement")
    } else if remark.split(|c: char| !is_word_char(c)).any(|word| MARKS.contains(&word)) {
        Some("TODO mark")
    } else {
        (code.is_empty() && reads_as_code(remark)).then_some("commented-out code")
    }
}

/// Prose has several plain words in a row; a statement starts with a keyword, a call or an assignment.
fn reads_as_code(text: &str) -> bool {
    let name_end = text.find(|c: char| !is_word_char(c) && !".[]$".contains(c)).unwrap_or(text.len());
    let (name, rest) = text.split_at(name_end);
    let keywords = ["return", "import", "const", "let", "var", "if", "for", "while", "def", "fn", "function", "await"];
    let is_call = rest.starts_with('(') && text.ends_with([')', ';', '{']);
    let is_assignment = rest.starts_with(" = ") && rest.split(' ').count() <= 7 && !text.ends_with('.');
    let is_statement = keywords.contains(&name) && text.ends_with([';', '{', ':']) && text.contains(['(', '=', ';']);
    !name.is_empty() && (is_call || is_assignment || is_statement)
}
