//! Paths as text, with `/` on every platform. `std::path` on wasm32 knows no drive letters.

pub fn join(dir: &str, name: &str) -> String {
    [dir.trim_end_matches('/'), "/", name].concat()
}

/// The length of `/`, `C:/` or `//server/share/`; 0 for a relative path.
fn root_length(path: &str) -> usize {
    match path.as_bytes() {
        [b'/', b'/', next, ..] if *next != b'/' => path.match_indices('/').nth(3).map_or(path.len(), |(at, _)| at + 1),
        [b'/', ..] => 1,
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => 3,
        _ => 0,
    }
}

/// `path` seen from the absolute folder `base`, without `.` or `..`.
pub fn resolve(base: &str, path: &str) -> String {
    let whole = if root_length(path) > 0 { path.to_string() } else { join(base, path) };
    let (root, rest) = whole.split_at(root_length(&whole));
    let mut parts = Vec::new();
    for part in rest.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    [root, &parts.join("/")].concat()
}

/// The same for a path as Windows programs write it. What it shares with `base` takes that one's case, so that the
/// two can be compared as text.
pub fn resolve_on_windows(base: &str, written: &str) -> String {
    let slashed = written.replace('\\', "/");
    let plain = match slashed.as_bytes() {
        [b'/', b'/', b'?', b'/', b'U', b'N', b'C', b'/', ..] => ["/", &slashed[7..]].concat(),
        [b'/', b'/', b'?', b'/', ..] => slashed[4..].into(),
        // From a URL, as Cursor gives it, and from Git Bash.
        [b'/', drive, b':', ..] if drive.is_ascii_alphabetic() => slashed[1..].into(),
        [b'/', drive, b'/', ..] if drive.is_ascii_alphabetic() => [&slashed[1..2], ":", &slashed[2..]].concat(),
        _ if root_length(&slashed) == 1 => join(&base[..root_length(base)], &slashed[1..]),
        _ => slashed,
    };
    let whole = resolve(base, &plain);
    let respelled = |dir: &str| {
        let (start, rest) = whole.split_at_checked(dir.len())?;
        let is_whole_name = rest.is_empty() || rest.starts_with('/') || dir.ends_with('/');
        (is_whole_name && start.eq_ignore_ascii_case(dir)).then(|| [dir, rest].concat())
    };
    ancestors(base).find_map(respelled).unwrap_or(whole)
}

pub fn parent(path: &str) -> Option<&str> {
    let root = root_length(path);
    (path.len() > root).then(|| &path[..path.rfind('/').unwrap_or(0).max(root)])
}

/// The path itself, then each folder above it.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| parent(path))
}

pub fn name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The name's stem and extension.
pub fn split_name(path: &str) -> (&str, &str) {
    let name = name(path);
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""))
}

/// The folders that a relative path passes through.
pub fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit_once('/').into_iter().flat_map(|(dir, _)| dir.split('/'))
}

/// The rest of `path`, if it lies strictly inside `dir`.
pub fn below<'a>(dir: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(dir.trim_end_matches('/'))?.strip_prefix('/').filter(|rest| !rest.is_empty())
}

pub fn relative(from: &str, to: &str) -> String {
    for (ups, base) in ancestors(from).enumerate() {
        if let Some(rest) = below(base, to) {
            return "../".repeat(ups) + rest;
        }
        if base == to {
            return if ups == 0 { ".".into() } else { vec![".."; ups].join("/") };
        }
    }
    to.into()
}

/// The path, and each part of it that follows a slash.
pub fn endings(path: &str) -> impl Iterator<Item = &str> {
    std::iter::once(path).chain(path.match_indices('/').map(|(at, _)| &path[at + 1..]))
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resolves_on_every_kind_of_root() {
        assert_eq!(resolve("/a/b", "../c/./d/"), "/a/c/d");
        assert_eq!(resolve("/a", "../../.."), "/");
        assert_eq!(resolve("C:/a", "../../b"), "C:/b");
        assert_eq!(resolve("C:/a", "D:/b"), "D:/b");
        assert_eq!(resolve("//host/share/a", "../../b"), "//host/share/b");
        assert_eq!(ancestors("C:/a/b").collect::<Vec<_>>(), ["C:/a/b", "C:/a", "C:/"]);
        assert_eq!(ancestors("/a").collect::<Vec<_>>(), ["/a", "/"]);
    }

    #[test]
    fn reads_what_windows_programs_write() {
        let inside = [r"src\a.js", r"c:\work\APP\src\a.js", r"\\?\C:\Work\App\src\a.js", r"\Work\App\src\a.js"];
        for written in inside.into_iter().chain(["/c:/Work/App/src/a.js", "/c/Work/App/src/a.js"]) {
            assert_eq!(resolve_on_windows("C:/Work/App", written), "C:/Work/App/src/a.js", "{written}");
        }
        assert_eq!(resolve_on_windows("C:/Work/App", r"c:\work\apple"), "C:/Work/apple");
        assert_eq!(resolve_on_windows("C:/Work", r"d:\work"), "d:/work");
        assert_eq!(resolve_on_windows("//host/share/a", r"\\?\UNC\HOST\share\b"), "//host/share/b");
    }

    #[test]
    fn relates_whole_components() {
        assert_eq!(below("/a", "/ab/c"), None);
        assert_eq!(relative("/a/src", "/a/plans/x"), "../plans/x");
        assert_eq!(relative("/a/b/c", "/a"), "../..");
        assert_eq!(relative("C:/a", "D:/b"), "D:/b");
    }
}
