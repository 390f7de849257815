//! The files that a text names.

use super::terms::{Term, label};
use crate::path;

/// Without a folder or a line number, only these tell `model.py` from `self.model`.
const EXTENSIONS: &str = "c cc cfg cjs cpp cs css csv dart ex go h hpp html ini java js json jsx kt lock lua md mjs \
    php proto py rb rs scala scss sh sql svelte swift tf toml ts tsx txt vue xml yaml yml zig";
/// Too many files have these names for the name alone to mean one of them.
const COMMON_STEMS: [&str; 9] = ["__init__", "index", "lib", "main", "mod", "model", "readme", "types", "utils"];

fn is_path_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-' | b'.' | b'/' | b'\\' | b'@')
}

/// In order, with `/`, and without line numbers.
pub fn paths(text: &str) -> Vec<String> {
    let bytes = text.as_bytes();
    let (mut found, mut end) = (Vec::new(), 0);
    for dot in memchr::memchr_iter(b'.', bytes) {
        if dot < end || !bytes.get(dot + 1).is_some_and(u8::is_ascii_alphabetic) {
            continue;
        }
        let mut start = dot;
        while start > end && is_path_byte(bytes[start - 1]) {
            start -= 1;
        }
        end = dot;
        while end < bytes.len() && is_path_byte(bytes[end]) {
            end += 1;
        }
        // Between backticks a name may be in any script.
        if start > 0 && !bytes[start - 1].is_ascii() {
            let lead = bytes[..start].iter().rev().take(200).position(|byte| byte.is_ascii() && !is_path_byte(*byte));
            start -= lead.filter(|length| bytes[start - length - 1] == b'`').unwrap_or(0);
        }
        let word = text[start..end].trim_end_matches(['.', '-']);
        let extension = &word[word.rfind('.').map_or(0, |at| at + 1)..];
        let has_line = matches!(bytes[end..], [b':', b'0'..=b'9', ..]);
        let is_file = extension.len() <= 6
            && word.len() <= 240
            && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && (has_line || word.contains(['/', '\\']) || is_known(extension));
        if is_file && !word.starts_with("//") {
            found.push(word.replace('\\', "/").trim_start_matches("./").into());
        }
    }
    found
}

fn is_known(extension: &str) -> bool {
    EXTENSIONS.as_bytes().split(|byte| *byte == b' ').any(|known| known == extension.as_bytes())
}

/// What an entry that names this file is found by.
pub fn labels(file: &str) -> impl Iterator<Item = Term> {
    let folders = memchr::memchr_iter(b'/', file.as_bytes()).map(|at| label("in", &file[..at]));
    folders.chain([label("file", file), label("name", path::name(file))])
}

/// The labels of the entries about this file or folder. Plans often leave out the leading folders.
pub fn sought(target: &str) -> Vec<Term> {
    let target = target.split('*').next().unwrap_or_default().trim_end_matches('/');
    let is_common = |tail: &&str| COMMON_STEMS.iter().any(|stem| path::split_name(tail).0.eq_ignore_ascii_case(stem));
    let tails = target.match_indices('/').map(|(at, _)| &target[at + 1..]);
    let tails = tails.filter(|tail| tail.contains('/') || !is_common(tail));
    let mut terms: Vec<Term> = tails.chain([target]).map(|tail| label("file", tail)).collect();
    terms.push(label("in", target));
    terms
}
