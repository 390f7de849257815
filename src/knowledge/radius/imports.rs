//! Whether a line of code imports a module.

use crate::base::path;
use crate::base::text::is_word_char;

const PROSE: [&str; 6] = ["md", "markdown", "txt", "rst", "adoc", "log"];

pub fn is_code(path: &str) -> bool {
    !PROSE.iter().any(|prose| prose.eq_ignore_ascii_case(path::split_name(path).1))
}

/// `module` is a file's name without its extension, and only the whole name counts.
pub fn imports(line: &str, module: &str) -> bool {
    let line = line.trim_ascii_start();
    let is_comment = matches!(line.as_bytes(), [b'/', b'/' | b'*', ..] | [b'*' | b'#', b' ', ..]);
    if is_comment && !line.starts_with("# include") {
        return false;
    }
    let mut quoted = quoted_paths(line).peekable();
    if quoted.peek().is_some() {
        return quoted.any(|target| path::name(target) == module || path::split_name(target).0 == module);
    }
    let statement = line.strip_prefix("pub ").or_else(|| line.strip_prefix("pub(crate) ")).unwrap_or(line);
    let is_import = statement.starts_with("import ")
        || statement.starts_with("use ")
        || (statement.starts_with("from ") && statement.contains(" import"));
    is_import && names(statement.split([';', '#']).next().unwrap_or_default(), module)
}

/// The quoted or angled paths that follow a keyword which loads them.
fn quoted_paths(line: &str) -> impl Iterator<Item = &str> {
    memchr::memchr3_iter(b'"', b'\'', b'<', line.as_bytes()).filter_map(|at| {
        let before = line[..at].trim_ascii_end();
        let before = before.strip_suffix('(').unwrap_or(before).trim_ascii_end();
        let keyword = &before[before.trim_end_matches(is_word_char).len()..];
        let loads = matches!(keyword, "from" | "import" | "include" | "require" | "require_relative" | "require_once");
        let closer = if line.as_bytes()[at] == b'<' { '>' } else { char::from(line.as_bytes()[at]) };
        Some(line[at + 1..].split_once(closer).filter(|_| loads)?.0)
    })
}

fn names(statement: &str, module: &str) -> bool {
    let mut previous = "";
    let words = statement.split(|c: char| !is_word_char(c)).filter(|word| !word.is_empty());
    words.skip(1).any(|word| std::mem::replace(&mut previous, word) != "as" && word == module)
}
