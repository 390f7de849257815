//! Reads the cases in `tests/cases/` and checks a run against them. `tests/cases/README.md` gives the format.

use std::collections::{BTreeMap, BTreeSet};

use plankeep::{Change, Output};

pub const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
pub const ROOT: &str = "/project";

/// Contents by absolute path.
pub type Files = BTreeMap<String, String>;

#[derive(Default)]
pub struct Case {
    pub name: String,
    pub files: Files,
    /// The script's name without its extension.
    pub program: String,
    pub args: Vec<String>,
    output: Output,
    /// None for a file that must be removed.
    changed: BTreeMap<String, Option<String>>,
}

impl Case {
    /// `read` gives the text of a file in the cases' folder.
    pub fn load(name: &str, read: fn(&str) -> String) -> Self {
        let mut case = Self { name: name.into(), ..Self::default() };
        let absolute = |path: &str| format!("{ROOT}/{path}");
        for part in read(name).split("\n--- ").skip(1) {
            let (marker, body) = part.split_once('\n').unwrap_or((part, ""));
            let body = format!("{}\n", body.trim_end());
            match marker.split_once(' ').unwrap_or((marker, "")) {
                ("include", other) => case.files.extend(Self::load(other, read).files),
                ("run:", command) => {
                    let mut words = command.split(' ').map(String::from);
                    case.program = words.next().unwrap().split('.').next().unwrap().into();
                    case.args = words.collect();
                }
                ("exit", code) => case.output.code = code.parse().unwrap(),
                ("stdout", "") => case.output.stdout = body,
                ("stderr", "") => case.output.stderr = body,
                ("expect", path) => drop(case.changed.insert(absolute(path), Some(body))),
                ("removed", path) => drop(case.changed.insert(absolute(path), None)),
                (path, "") => drop(case.files.insert(absolute(path), body)),
                _ => panic!("{name}: unknown marker `{marker}`"),
            }
        }
        case
    }

    pub fn check(&self, output: &Output, changes: &[Change]) {
        self.assert_fits("stdout", &output.stdout, &self.output.stdout);
        self.assert_fits("stderr", &output.stderr, &self.output.stderr);
        assert_eq!(output.code, self.output.code, "{}: exit code", self.name);

        let after = applied(self.files.clone(), changes);
        let paths = self.files.keys().chain(after.keys()).filter(|path| !path.contains("/plans/.local/"));
        let changed: BTreeSet<_> = paths.filter(|path| self.files.get(*path) != after.get(*path)).collect();
        assert_eq!(changed, self.changed.keys().collect(), "{}: changed files", self.name);
        for (path, expected) in &self.changed {
            match expected {
                Some(expected) => self.assert_fits(path, &after[path], expected),
                None => assert!(!after.contains_key(path), "{}: {path} is still there", self.name),
            }
        }
    }

    fn assert_fits(&self, what: &str, actual: &str, expected: &str) {
        let [lines, patterns] = [actual, expected].map(|text| text.trim_end().split('\n').collect::<Vec<_>>());
        let all_fit = lines.len() == patterns.len() && lines.iter().zip(patterns).all(|(line, it)| fits(line, it));
        assert!(all_fit, "{}: {what} is\n{actual}\nand should be\n{expected}", self.name);
    }
}

fn fits(line: &str, pattern: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("[..]") else { return line == pattern };
    line.strip_prefix(start)
        .is_some_and(|line| (0..=line.len()).filter_map(|at| line.get(at..)).any(|it| fits(it, rest)))
}

fn applied(mut files: Files, changes: &[Change]) -> Files {
    let text = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
    for change in changes {
        match change {
            Change::Write { path, bytes, .. } => drop(files.insert(path.clone(), text(bytes))),
            Change::Append { path, bytes, .. } => files.get_mut(path).unwrap().push_str(&text(bytes)),
            Change::Remove { path } => drop(files.remove(path).unwrap()),
            Change::MakeDir { .. } => {}
            Change::Move { path, to } => {
                let moved = |file: String| file.replacen(&format!("{path}/"), &format!("{to}/"), 1);
                files = files.into_iter().map(|(file, contents)| (moved(file), contents)).collect();
            }
        }
    }
    files
}
