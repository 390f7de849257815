//! A verified close needs an approval of the plan as it reads, and fresh evidence for each criterion.

use crate::world::{ROOT, World, seeds};

const UNDO: &str = "/project/plans/.local/undo";
const LENGTH: usize = 90;

fn plan_text(version: usize) -> String {
    let others = ["Problem Statement", "Assumptions", "Failure Modes", "Pre-Mortem & Falsification Signals"];
    let others: String = others.iter().map(|name| format!("## {name}\nSome words.\n")).collect();
    format!(
        "# Plan\n## Goal\nMend it\n{others}## Files To Modify\n- `a.js`\n## Steps\n1. [ ] First, version {version}\n\
         2. [ ] Second [deps: 1]\n## Success Criteria\n1. One holds\n2. Two holds\n## Verification Strategy\nRun it.\n"
    )
}

/// What the model believes, from the commands that were accepted and the edits that were made.
#[derive(Clone, Default)]
struct Model {
    /// The version of plan.md on disk, and the one that was last approved.
    written: usize,
    approved: Option<usize>,
    /// What a.js held when each criterion last passed. None if it has failed since.
    passed_on: [Option<String>; 2],
}

/// In place of what a.js held, since a waiver does not go stale.
const WAIVED: &str = "waived";

const STRAYS: &[&str] = &[
    "undo",
    "step done --observed fine",
    "verify 1 --observed fine",
    "verify 1 --observed broken --failed",
    "verify 2 --waive unknowable",
    "lesson learned",
    "finding review -m concerns --review needs-work",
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
    for seed in seeds(24) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut world, mut model, mut trail) = (World::default(), Model::default(), Vec::new());
        let source = format!("{ROOT}/a.js");
        world.files.insert(source.clone(), b"start\n".to_vec());
        assert_eq!(world.run("new goal").code, 0);
        let folder = format!("{ROOT}/plans/{}", world.text(&format!("{ROOT}/plans/.current_plan")));
        let plan = format!("{folder}/plan.md");
        world.validate(&folder, "a new plan");
        // Undoing `new` would leave no plan to go on with.
        world.files.remove(UNDO);

        let mut before_last = Model::default();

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

            let (undo_record, before) = (world.files.get(UNDO).cloned(), model.clone());
            let output = world.run(&line);
            let is_approved = model.approved == Some(model.written);
            let words: Vec<&str> = line.split(' ').collect();
            match (&words[..], output.code) {
                (["undo"], 0) => model = Model { written: model.written, ..before_last.clone() },
                (["approve"], 0) => model.approved = Some(model.written),
                (["step", ..] | ["verify", ..], 0) if !is_approved => panic!("worked without approval; {context}"),
                (["verify", number, ..], _) if output.stdout.contains("Criterion") => {
                    model.passed_on[number.parse::<usize>().unwrap() - 1] = (output.code == 0
                        && !line.ends_with("--failed"))
                    .then(|| if line.contains("--waive") { WAIVED.into() } else { world.text(&source) });
                }
                (["go", "close", ..], 0) => {
                    let is_fresh = model
                        .passed_on
                        .iter()
                        .all(|seen| [Some(WAIVED), Some(&world.text(&source))].contains(&seen.as_deref()));
                    assert!(is_approved && is_fresh, "closed unverified; {context}");
                    closes += 1;
                }
                (["go", "close", ..], _) => refusals += 1,
                _ => {}
            }
            if world.files.get(UNDO) != undo_record.as_ref() {
                before_last = before;
            }
            let is_over = world.text(&format!("{folder}/state.md")).contains("State: CLOSE");
            world.validate(&folder, &context);
            if is_over {
                break;
            }
        }
    }
    assert!(closes >= 5 && refusals >= 20, "the sequences must reach both outcomes: {closes} and {refusals}");
}
