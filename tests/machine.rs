//! Seeded random command sequences against a small model of what a verified close needs.

use std::collections::BTreeMap;

use plankeep::{Answer, Change, Output, Request, Response, Snapshot};

const ROOT: &str = "/project";
const SEQUENCES: u64 = 24;
const LENGTH: usize = 90;

/// A project in memory, without git. A check passes if its program is `pass`.
#[derive(Clone, Default)]
struct World {
    files: BTreeMap<String, Vec<u8>>,
    runs: u64,
}

impl World {
    fn run(&mut self, line: &str) -> Output {
        self.runs += 1;
        let mut resumed = None;
        loop {
            let request = Request {
                args: line.split(' ').map(String::from).collect(),
                cwd: ROOT.into(),
                unix_seconds: 1_800_000_000 + self.runs as i64,
                seed: self.runs,
                snapshot: Snapshot::complete(
                    self.files.iter().map(|(path, bytes)| (path.clone(), bytes.clone().into())),
                ),
                resumed: resumed.take(),
                ..Request::default()
            };
            match plankeep::run(&request) {
                Response::Need { queries } => panic!("a complete snapshot left {queries:?} open"),
                Response::Done { changes, output, .. } => {
                    self.apply(changes);
                    return output;
                }
                Response::Act { changes, resume, .. } => {
                    self.apply(changes);
                    let code = Some(i32::from(!line.ends_with("pass")));
                    let tail = b"1 test ran".to_vec().into();
                    resumed = Some((resume, Answer::Checked { code, timed_out: false, tail, saw: false }));
                }
            }
        }
    }

    fn apply(&mut self, changes: Vec<Change>) {
        for change in changes {
            match change {
                Change::Write { path, bytes, .. } => drop(self.files.insert(path, bytes.to_vec())),
                Change::Append { path, bytes, .. } => self.files.entry(path).or_default().extend(&*bytes),
                Change::Remove { path } => drop(self.files.remove(&path)),
                Change::MakeDir { .. } | Change::Move { .. } => {}
            }
        }
    }

    fn text(&self, path: &str) -> String {
        String::from_utf8_lossy(&self.files[path]).into()
    }
}

fn plan_text(version: usize) -> String {
    let others = ["Problem Statement", "Assumptions", "Failure Modes", "Pre-Mortem & Falsification Signals"];
    let others: String = others.iter().map(|name| format!("## {name}\nSome words.\n")).collect();
    format!(
        "# Plan\n## Goal\nMend it\n{others}## Files To Modify\n- `a.js`\n## Steps\n1. [ ] First, version {version}\n\
         2. [ ] Second [deps: 1]\n## Success Criteria\n1. One holds\n2. Two holds\n## Verification Strategy\nRun it.\n"
    )
}

/// What the model believes, from the commands that were accepted and the edits that were made.
#[derive(Default)]
struct Model {
    /// The version of plan.md on disk, and the one that was last approved.
    written: usize,
    approved: Option<usize>,
    /// What a.js held when each criterion last passed. None if it has failed since.
    passed_on: [Option<String>; 2],
}

const STRAYS: [&str; 22] = [
    "approve",
    "go explore",
    "go plan --confidence deep,open,clear",
    "go execute -m fix",
    "go reflect -m surprise",
    "go pivot -m wrong",
    "go close",
    "go close",
    "go close --accept anyway",
    "step done -- pass",
    "step done -- fail",
    "step done 2 -- pass",
    "step fail -m broke",
    "step skip -m needless",
    "step start --retry -m go",
    "verify 1 -- pass",
    "verify 2 -- fail",
    "checkpoint",
    "rollback",
    "pause",
    "resume",
    "validate --fix",
];

/// The command that the engine itself advises, filled in. Following it most of the time takes a sequence far.
fn advised(world: &mut World) -> String {
    let said = world.run("next").stdout;
    let command = said.lines().last().unwrap().trim().strip_prefix("plankeep ").unwrap();
    let unique = world.runs;
    match command.split(' ').next().unwrap() {
        "finding" => format!("finding t{unique} -m text"),
        "decide" => "decide choice --cost price --split one --split two".into(),
        "report" => "write".into(),
        _ if command.contains("--confidence") => "go plan --confidence deep,open,clear".into(),
        _ => {
            command.split(" -m ").next().unwrap().replace("<check>", "pass")
                + if command.contains(" -m ") { " -m why" } else { "" }
        }
    }
}

#[test]
fn no_sequence_closes_without_approval_and_fresh_evidence() {
    let (mut closes, mut refusals) = (0, 0);
    for seed in 0..SEQUENCES {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut world, mut model, mut trail) = (World::default(), Model::default(), Vec::new());
        let source = format!("{ROOT}/a.js");
        world.files.insert(source.clone(), b"start\n".to_vec());
        assert_eq!(world.run("new goal").code, 0);
        let folder = format!("{ROOT}/plans/{}", world.text(&format!("{ROOT}/plans/.current_plan")));
        let plan = format!("{folder}/plan.md");

        for turn in 0..LENGTH {
            let line = match random.u8(..20) {
                _ if model.written == 0 => "write".into(),
                0 => "reword".into(),
                1 | 2 => "edit".into(),
                3 => "tick".into(),
                4..=10 => STRAYS[random.usize(..STRAYS.len())].into(),
                _ => advised(&mut world),
            };
            trail.push(line.clone());
            let context = format!("seed {seed}: {trail:?}");
            match line.as_str() {
                "write" | "reword" => {
                    let old = format!("version {}", std::mem::replace(&mut model.written, turn + 1));
                    let reworded = world.text(&plan).replace(&old, &format!("version {}", model.written));
                    world
                        .files
                        .insert(plan.clone(), if line == "write" { plan_text(model.written) } else { reworded }.into());
                    continue;
                }
                "edit" => {
                    world.files.insert(source.clone(), format!("edit {turn}\n").into());
                    continue;
                }
                "tick" => {
                    let forged = format!("{folder}/verification.md");
                    world.files.insert(forged.clone(), world.text(&forged).replace("| PENDING |", "| PASS |").into());
                    continue;
                }
                _ => {}
            }

            let output = world.run(&line);
            let is_approved = model.approved == Some(model.written);
            let words: Vec<&str> = line.split(' ').collect();
            match (&words[..], output.code) {
                (["approve"], 0) => model.approved = Some(model.written),
                (["step", ..] | ["verify", ..], 0) if !is_approved => panic!("worked without approval; {context}"),
                (["verify", number, ..], _) if output.stdout.contains("Criterion") => {
                    model.passed_on[number.parse::<usize>().unwrap() - 1] =
                        (output.code == 0).then(|| world.text(&source));
                }
                (["go", "close", ..], 0) => {
                    let is_fresh = model.passed_on.iter().all(|seen| seen.as_ref() == Some(&world.text(&source)));
                    assert!(is_approved && is_fresh, "closed unverified; {context}");
                    closes += 1;
                }
                (["go", "close", ..], _) => refusals += 1,
                _ => {}
            }
            let is_over = world.text(&format!("{folder}/state.md")).contains("State: CLOSE");
            // Until the first approval, plan.md lacks the two sections that approval supplies.
            if model.approved == Some(model.written) {
                let report = world.run(&format!("validate {folder}"));
                assert_eq!(report.code, 0, "{}{}\n{context}", report.stdout, report.stderr);
            }
            if is_over {
                break;
            }
        }
    }
    assert!(closes >= 5 && refusals >= 20, "the sequences must reach both outcomes: {closes} and {refusals}");
}
