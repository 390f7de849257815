//! The six signals of a blast radius, and their scores.

use serde::Serialize;

use crate::base::path;
use crate::base::text::is_word_char;

const SHARED_FOLDERS: [&str; 6] = ["lib", "core", "shared", "common", "utils", "types"];
const TEST_FOLDERS: [&str; 5] = ["test", "tests", "spec", "specs", "__tests__"];
const API_EXTENSIONS: &str = "js jsx ts tsx mjs cjs py rb go rs java kt swift scala cs c h cpp hpp cc php";

#[derive(Serialize)]
pub struct Signals {
    pub loc: Lines,
    pub deps: Dependents,
    pub shared: Shared,
    pub api: Api,
    pub tests: Tests,
    pub hist: History,
}

#[derive(Serialize)]
pub struct Lines {
    pub score: i32,
    pub added: usize,
    pub removed: usize,
}

#[derive(Serialize)]
pub struct Dependents {
    pub score: i32,
    pub count: usize,
}

#[derive(Serialize)]
pub struct Shared {
    pub score: i32,
    pub r#match: bool,
}

#[derive(Serialize)]
pub struct Api {
    pub score: i32,
    pub hits: usize,
}

#[derive(Serialize)]
pub struct Tests {
    pub score: i32,
    pub hit: bool,
}

#[derive(Serialize)]
pub struct History {
    pub score: i32,
    pub prior: bool,
}

/// What is known of one changed file.
pub struct Facts<'a> {
    /// From the repository's root.
    pub path: &'a str,
    pub added: Vec<&'a str>,
    pub removed: usize,
    pub dependents: usize,
    pub tests_changed_too: bool,
    pub touched_before: bool,
}

impl Signals {
    pub fn of(facts: &Facts) -> Self {
        let band = |value: usize, limits: [usize; 3]| limits.iter().filter(|limit| value > **limit).count() as i32;
        let (added, removed, count) = (facts.added.len(), facts.removed, facts.dependents);
        let shared = is_shared(facts.path);
        let has_api = API_EXTENSIONS.split(' ').any(|known| known.eq_ignore_ascii_case(path::split_name(facts.path).1));
        let hits = facts.added.iter().filter(|line| has_api && declares_api(line)).count();
        Self {
            loc: Lines { score: band(added + removed, [20, 80, 200]), added, removed },
            deps: Dependents { score: band(count, [0, 5, 20]), count },
            shared: Shared { score: 2 * i32::from(shared), r#match: shared },
            api: Api { score: 2 * i32::from(hits > 0), hits },
            tests: Tests { score: -i32::from(facts.tests_changed_too), hit: facts.tests_changed_too },
            hist: History { score: i32::from(facts.touched_before), prior: facts.touched_before },
        }
    }

    pub fn score(&self) -> i32 {
        self.loc.score + self.deps.score + self.shared.score + self.api.score + self.tests.score + self.hist.score
    }

    pub fn tier(&self) -> &'static str {
        match self.score() {
            ..=2 => "LOW",
            3..=5 => "MED",
            _ => "HIGH",
        }
    }
}

fn lies_under(path: &str, folders: &[&str]) -> bool {
    path::folders(path).any(|folder| folders.iter().any(|name| folder.eq_ignore_ascii_case(name)))
}

pub fn is_shared(path: &str) -> bool {
    lies_under(path, &SHARED_FOLDERS)
}

pub fn is_test(path: &str) -> bool {
    lies_under(path, &TEST_FOLDERS) || path.contains(".test.") || path.contains(".spec.")
}

fn declares_api(line: &str) -> bool {
    let line = line.trim_start_matches('\u{FEFF}').trim_start();
    let then = |keyword: &str, test: fn(char) -> bool| line.strip_prefix(keyword).is_some_and(|r| r.starts_with(test));
    line.strip_prefix("export").is_some_and(|rest| !rest.starts_with(is_word_char))
        || line.starts_with("pub ")
        || line.starts_with("public ")
        || then("def ", |c| c.is_ascii_lowercase())
        || then("func ", |c| c.is_ascii_uppercase())
}
