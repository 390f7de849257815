//! The core through its public API: the boundary's promises, and mangled plans.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::{BTreeSet, HashSet};

use plankeep::{Answer, Bytes, Change, EntryKind, Output, Program, Query, Request, Response, Snapshot};
use serde_json::Value;

const ROOT: &str = "/project";
const ID: &str = "plan-2026-06-01T120000-0a1b2c3d";
const PLAN: &str = "/project/plans/plan-2026-06-01T120000-0a1b2c3d";

type Files = Vec<(String, Bytes)>;

#[test]
fn unknown_paths_are_asked_for_together() {
    let mut request = request("plankeep validate", Snapshot::default());
    let mut rounds = Vec::new();
    while let Response::Need { queries } = plankeep::run(&request) {
        assert!(!queries.is_empty() && rounds.len() < 20, "the run makes no progress: {queries:?}");
        for query in &queries {
            request.snapshot.insert(query.clone(), answer(query));
        }
        rounds.push(queries);
    }
    let asks_for = |round: &[Query], file: &str| {
        round.iter().any(|query| matches!(query, Query::File { path, .. } if *path == format!("{PLAN}/{file}")))
    };
    let round_of = |file| rounds.iter().position(|round| asks_for(round, file)).unwrap();
    for file in ["findings.md", "progress.md", "verification.md", "changelog.md"] {
        assert!(round_of(file) <= round_of("decisions.md"), "{file} was left for another round");
    }
    let asked: Vec<&Query> = rounds.iter().flatten().collect();
    assert_eq!(asked.iter().collect::<HashSet<_>>().len(), asked.len(), "something was asked twice");
    assert_eq!(done(&request).0.stdout, format!("{ID} is valid.\n"));
}

#[test]
fn unreadable_is_not_absent() {
    for file in ["plans/.current_plan", "plans/FINDINGS.md", "plans/INDEX.md", &format!("plans/{ID}/decisions.md")] {
        let mut snapshot = Snapshot::complete(base());
        let query = Query::File { path: format!("{ROOT}/{file}"), limit: 16 << 20 };
        snapshot.insert(query, Answer::Unreadable("EACCES".into()));
        let (output, changes) = done(&request("bootstrap close", snapshot));
        assert!(output.stderr.contains(&format!("cannot read {file}: EACCES")), "{output:?}");
        assert_eq!((output.code, changes), (1, Vec::new()));
    }
}

#[test]
fn a_failed_search_is_not_an_empty_one() {
    let mut request = request("plankeep validate", Snapshot::default());
    while let Response::Need { queries } = plankeep::run(&request) {
        for query in queries {
            let is_scan = matches!(query, Query::Scan { .. });
            let answer = if is_scan { Answer::Unreadable("EIO".into()) } else { answer(&query) };
            request.snapshot.insert(query, answer);
        }
    }
    let (output, _) = done(&request);
    assert!(output.code == 1 && output.stderr.contains("EIO"), "{output:?}");
}

#[test]
fn a_change_names_what_it_was_made_from() {
    let request = request("bootstrap close", Snapshot::complete(base()));
    let Response::Done { observed, changes, guard, .. } = plankeep::run(&request) else { panic!("not done") };
    assert_eq!(guard.dir, "/project/plans");
    assert!(!changes.is_empty());
    for change in changes {
        let (Change::Write { path, .. } | Change::Append { path, .. } | Change::Remove { path }) = change else {
            continue;
        };
        let is_read =
            |query: &Query| matches!(query, Query::File { path: it, .. } | Query::Stat { path: it } if *it == path);
        assert!(observed.iter().any(is_read), "{path} would be written unchecked");
    }
}

#[test]
fn every_rule_has_a_doc_and_slugs_of_its_own() {
    let mut seen = HashSet::new();
    for rule in rules() {
        assert!(rule["doc"].as_str().unwrap().len() > 20, "{rule}");
        let slugs = rule["slugs"].as_array().unwrap();
        assert!(!slugs.is_empty() && slugs.iter().all(|slug| seen.insert(slug.to_string())), "{rule}");
    }
    assert!(!seen.is_empty());
}

#[test]
fn every_diagnostic_has_a_file_a_line_and_a_hint() {
    let documented: Vec<Value> = rules().iter().flat_map(|rule| rule["slugs"].as_array().unwrap().clone()).collect();
    let mut seen = BTreeSet::new();
    for seed in 0..300 {
        let files = mangled(seed);
        let report = json("plankeep validate --json", files.clone());
        for found in report["diagnostics"].as_array().into_iter().flatten() {
            let text = |field: &str| found[field].as_str().unwrap();
            assert!(["file", "message", "hint"].iter().all(|field| !text(field).is_empty()), "seed {seed}: {found}");
            let file = files.iter().find(|(path, _)| *path == format!("{ROOT}/{}", text("file")));
            let lines = file.map_or(1, |(_, bytes)| bytes.split(|byte| *byte == b'\n').count());
            assert!((1..=lines as u64).contains(&found["line"].as_u64().unwrap()), "seed {seed}: {found}");
            assert!(documented.contains(&found["slug"]), "seed {seed}: {found}");
            seen.insert(text("slug").to_string());
        }
    }
    assert!(seen.len() >= 20, "the mangling reaches too few rules: {seen:?}");
}

#[test]
fn every_program_survives_mangled_plans() {
    let commands = [
        "plankeep status",
        "plankeep resume",
        "plankeep list",
        "plankeep use 0a1b2c3d",
        "plankeep retire 11112222",
        "plankeep validate --all",
        "bootstrap status",
        "bootstrap resume",
        "bootstrap close",
        "bootstrap new --force goal",
        "bootstrap reset-attempts",
        "validate-plan",
        "validate-plan --pre-step",
        "blast-radius src/parser.js",
        &format!("compress-decisions {PLAN} 1"),
        &format!("compress-changelog {PLAN} 1"),
    ];
    for seed in 0..seeds() {
        let files = mangled(seed);
        for command in commands {
            let request = request(command, Snapshot::complete(files.clone()));
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| done(&request)));
            let (output, changes) = outcome.unwrap_or_else(|_| panic!("`{command}` panics with seed {seed}"));
            assert!(!output.stdout.is_empty() || !output.stderr.is_empty(), "`{command}`, seed {seed}: silent");
            assert!(output.code == 0 || changes.is_empty(), "`{command}`, seed {seed}: fails and writes");
        }
    }
}

fn seeds() -> u64 {
    std::env::var("PLANKEEP_SEEDS").map_or(150, |count| count.parse().unwrap())
}

/// The base project with lines cut, doubled, emptied and broken into, and some files gone.
fn mangled(seed: u64) -> Files {
    const PIECES: &str = "```\n¦~~~¦<!--¦-->¦`¦\r\n¦\n¦\u{FEFF}¦é¦🙂¦\u{A0}¦|¦\\¦**¦## ¦- ¦→¦:¦[¦](¦99999999999999999999¦\
        <!-- COMPRESSED-SUMMARY -->\n¦<!-- /COMPRESSED-SUMMARY -->\n¦## D-007 | REFLECT → PIVOT | 2026-06-02\n¦\
        - EXECUTE → REFLECT\n¦- Step 1, attempt 3: no\n¦# Current State: CLOSE\n¦# Current State: REFLECT\n¦\
        ## Iteration: 6\n¦**Anchor-Refs**: `src/parser.js:1`\n¦// DECISION D-009\n¦## plan-2026-01-05T080000-deadbeef\n";
    let pieces: Vec<&[u8]> = PIECES.split('¦').map(str::as_bytes).chain([&b"\xE9"[..], b"\xF0\x9F"]).collect();
    let mut random = fastrand::Rng::with_seed(seed);
    let mut files = base();
    files.retain(|(path, _)| path.ends_with(".current_plan") || random.u8(..20) > 0);
    for (_, contents) in files.iter_mut().filter(|(path, _)| !path.ends_with(".current_plan")) {
        let mut lines: Vec<Vec<u8>> = contents.split_inclusive(|byte| *byte == b'\n').map(Vec::from).collect();
        for _ in 0..random.u8(..6) {
            let index = random.usize(..lines.len());
            let (line, piece) = (&mut lines[index], pieces[random.usize(..pieces.len())]);
            let at = random.usize(..=line.len());
            match random.u8(..5) {
                0 => line.clear(),
                1 => line.truncate(at),
                2 => *line = line.repeat(3),
                3 => *line = [piece, line].concat(),
                _ => *line = [&line[..at], piece, &line[at..]].concat(),
            }
        }
        *contents = lines.concat().into();
    }
    files
}

/// What a driver with the base project on disk, and no git, would say.
fn answer(query: &Query) -> Answer {
    let files = base();
    let is_folder = |path: &str| files.iter().any(|(file, _)| file.starts_with(&format!("{path}/")));
    let contents = |path: &str| files.iter().find(|(file, _)| file == path).map(|(_, bytes)| bytes.clone());
    match query {
        Query::File { path, .. } => contents(path).map_or(Answer::Absent, |bytes| Answer::File { bytes, real: None }),
        Query::Stat { path } if is_folder(path) => Answer::Stat { kind: EntryKind::Dir, real: None },
        Query::Stat { path } if contents(path).is_some() => Answer::Stat { kind: EntryKind::File, real: None },
        Query::Dir { path } if is_folder(path) => {
            let below = files.iter().filter_map(|(file, _)| file.strip_prefix(&format!("{path}/")));
            let names: BTreeSet<&str> = below.filter_map(|rest| rest.split('/').next()).collect();
            let kind = |name| if is_folder(&format!("{path}/{name}")) { EntryKind::Dir } else { EntryKind::File };
            let entries = names.into_iter().map(|name| plankeep::Entry { name: name.into(), kind: kind(name) });
            Answer::Dir { entries: entries.collect(), real: None }
        }
        Query::Scan { .. } => Answer::Paths(vec!["src/parser.js".into()]),
        Query::Settled { .. } => Answer::Settled,
        _ => Answer::Absent,
    }
}

fn base() -> Files {
    let parts = include_str!("cases/base/project.txt").split("\n--- ").skip(1);
    let files = parts.filter_map(|part| part.split_once('\n'));
    files.map(|(path, text)| (format!("{ROOT}/{path}"), format!("{}\n", text.trim_end()).into())).collect()
}

fn rules() -> Vec<Value> {
    json("plankeep explain --json", Vec::new())["rules"].as_array().unwrap().clone()
}

fn json(command: &str, files: Files) -> Value {
    serde_json::from_str(&done(&request(command, Snapshot::complete(files))).0.stdout).unwrap()
}

fn request(command: &str, snapshot: Snapshot) -> Request {
    let mut words = command.split_whitespace();
    let program = match words.next().unwrap() {
        "plankeep" => Program::Plankeep,
        "bootstrap" => Program::Bootstrap,
        "validate-plan" => Program::ValidatePlan,
        "blast-radius" => Program::BlastRadius,
        "emit-state" => Program::EmitState,
        "emit-template" => Program::EmitTemplate,
        "compress-decisions" => Program::CompressDecisions,
        "compress-changelog" => Program::CompressChangelog,
        other => panic!("no program is called {other}"),
    };
    let args = words.map(String::from).collect();
    Request { program, args, cwd: ROOT.into(), unix_seconds: 1_800_000_000, snapshot, ..Request::default() }
}

fn done(request: &Request) -> (Output, Vec<Change>) {
    match plankeep::run(request) {
        Response::Done { output, changes, .. } => (output, changes),
        other => panic!("one call should be enough: {other:?}"),
    }
}
