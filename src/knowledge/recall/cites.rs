//! The files that a text names.

use super::terms::{Term, label};
use crate::base::path;

/// Without a folder or a line number, only these tell `model.py` from `self.model`.
const EXTENSIONS: &str = "c cc cfg cjs cpp cs css csv dart ex go h hpp html ini java js json jsx kt lock lua md mjs \
    php proto py rb rs scala scss sh sql svelte swift tf toml ts tsx txt vue xml yaml yml zig";
/// Too many files have these names for the name alone to mean one of them.
const COMMON_STEMS: [&str; 9] = ["__init__", "index", "lib", "main", "mod", "model", "readme", "types", "utils"];
/// Files that have no extension.
const WHOLE_NAMES: [&str; 9] = [
    "Containerfile",
    "Dockerfile",
    "Gemfile",
    "Jenkinsfile",
    "Justfile",
    "Makefile",
    "Procfile",
    "Rakefile",
    "Vagrantfile",
];
const LONGEST_ROUTE: usize = 60;

fn is_path_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-' | b'.' | b'/' | b'\\' | b'@')
}

/// With `/`, and without line numbers. Those with an extension come first, in order.
pub fn paths(text: &str) -> Vec<String> {
    let bytes = text.as_bytes();
    let (mut found, mut end) = (Vec::new(), 0);
    for dot in memchr::memchr_iter(b'.', bytes) {
        if dot < end || !bytes.get(dot + 1).is_some_and(u8::is_ascii_alphabetic) {
            continue;
        }
        let mut start;
        (start, end) = word_around(bytes, dot, end);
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
    end = 0;
    for at in memchr::memmem::find_iter(bytes, b"file") {
        if at >= end && WHOLE_NAMES.iter().any(|name| bytes[..at + 4].ends_with(name.as_bytes())) {
            let start;
            (start, end) = word_around(bytes, at, end);
            let word = text[start..end].trim_end_matches(['.', '-']).replace('\\', "/");
            if WHOLE_NAMES.contains(&path::split_name(&word).0) && word.len() <= 240 && !word.starts_with("//") {
                found.push(word.trim_start_matches("./").into());
            }
        }
    }
    found
}

/// Words that name a file if there is one: those in backticks, and those with a line number.
pub fn possible_names(text: &str) -> impl Iterator<Item = &str> {
    let with_line = text.split([' ', '\n', '(', '`']).filter_map(|word| {
        word.split_once(':').filter(|(_, line)| line.starts_with(|c: char| c.is_ascii_digit())).map(|(name, _)| name)
    });
    let is_name = |name: &&str| (1..=240).contains(&name.len()) && name.bytes().all(is_path_byte);
    with_line.chain(crate::base::text::backticked(text)).filter(is_name)
}

/// An absolute path as [`paths`] gives it, which is without a drive.
pub fn as_cited(absolute: &str) -> &str {
    &absolute[absolute.find('/').unwrap_or(0)..]
}

/// The start and end of the path that has the byte `at`. It starts no earlier than `floor`.
fn word_around(bytes: &[u8], at: usize, floor: usize) -> (usize, usize) {
    let (mut start, mut end) = (at, at);
    loop {
        while start > floor && is_path_byte(bytes[start - 1]) {
            start -= 1;
        }
        match (start > floor).then(|| route_at(bytes, start - 1)).flatten() {
            Some(route) => start = route.0.max(floor),
            None => break,
        }
    }
    loop {
        while end < bytes.len() && is_path_byte(bytes[end]) {
            end += 1;
        }
        match route_at(bytes, end) {
            Some(route) => end = route.1,
            None => return (start, end),
        }
    }
}

/// Web frameworks put routes in names: `[id]`, `[[...slug]]`, `(group)`, `+page` and `$id`.
fn route_at(bytes: &[u8], at: usize) -> Option<(usize, usize)> {
    match bytes.get(at)? {
        b'+' | b'$' => bytes[..at].ends_with(b"/").then_some((at, at + 1)),
        b'[' | b']' | b'(' | b')' => bracketed_route(bytes, at),
        _ => None,
    }
}

fn bracketed_route(bytes: &[u8], at: usize) -> Option<(usize, usize)> {
    let (open, close) = if matches!(bytes[at], b'[' | b']') { (b'[', b']') } else { (b'(', b')') };
    let opener = at - bytes[..=at].iter().rev().take(LONGEST_ROUTE).position(|byte| *byte == open)?;
    let start = opener - usize::from(open == b'[' && bytes[..opener].ends_with(b"["));
    let depth = if bytes[start..].starts_with(b"[[") { 2 } else { 1 };
    let is_inner = |byte: &&u8| (is_path_byte(**byte) || **byte == b'=') && !matches!(**byte, b'/' | b'\\');
    let closer = start + depth + bytes[start + depth..].iter().take(LONGEST_ROUTE).take_while(is_inner).count();
    let end = closer + depth;
    let is_closed = closer > start + depth && bytes.get(closer..end)?.iter().all(|byte| *byte == close) && at < end;
    // Otherwise it is code, as in `rows[0].c`, or a link.
    let starts_name = bytes[..start].last().is_none_or(|byte| b"/\\ \n`\"'(".contains(byte));
    let goes_on = matches!((close, &bytes[end..]), (_, [b'/' | b'\\', ..]) | (b']', [b'.', b'a'..=b'z', ..]));
    (is_closed && starts_name && goes_on).then_some((start, end))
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

#[cfg(test)]
mod tests {
    use super::paths;

    #[test]
    fn finds_routes_and_names_without_an_extension() {
        for file in [
            "app/[id]/page.tsx",
            "app/(g)/l.tsx",
            "app/[...slug]/[[...more]]/a.b/(x)/page.tsx",
            "pages/[id].tsx",
            "[id]/page.tsx",
            "routes/+page.svelte",
            "routes/$id.tsx",
            "Makefile",
            "docker/Dockerfile",
        ] {
            for text in [file.into(), format!("see {file}:1."), format!("(`{file}`)"), format!("[it]({file})")] {
                assert_eq!(paths(&text), [file], "{text}");
            }
        }
        assert_eq!(paths("[a.py](src/b.py), (c.py) and [d.py]."), ["a.py", "src/b.py", "c.py", "d.py"]);
        assert_eq!(paths("a profile, Makefiles, [ ( ] ) [[ rows[0].size"), [""; 0]);
    }
}
