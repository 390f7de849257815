//! A light plan has no criteria. It closes as finished only when each step is, and while its attestation holds.

use crate::world::{ROOT, World, seeds};

const LENGTH: usize = 40;
const LINES: &[&str] = &[
    "approve",
    "approve",
    "reword",
    "step done {n} -- pass",
    "step done {n} -- pass",
    "step done {n} --observed fine",
    "step done {n} -- fail",
    "step start {n}",
    "step start {n} --retry -m go",
    "step fail {n} -m broke",
    "step block {n} -m waiting",
    "step skip {n} -m needless",
    "revise edit {n} Renamed",
    "finding title -m text",
    "decide choice --cost price",
    "checkpoint rows:12",
    "resume",
    "go close",
    "go close",
];

#[test]
fn no_sequence_closes_without_approval_and_finished_steps() {
    let (mut closes, mut refusals) = (0, 0);
    for (seed, format) in seeds(16).flat_map(|seed| [(seed, "phases"), (seed, "steps")]) {
        let (mut random, mut world, mut trail) = (fastrand::Rng::with_seed(seed), World::default(), Vec::new());
        assert_eq!(world.run(&format!("new --format {format} goal --root --step One --step Two")).code, 0);
        assert_eq!(world.run("approve").code, 0);
        let plan = format!("{ROOT}/{}", if format == "steps" { "PLAN.md" } else { "task_plan.md" });
        let (mut is_approved, mut finished) = (true, [false; 2]);

        for turn in 0..LENGTH {
            let step = random.usize(..2);
            let line = LINES[random.usize(..LINES.len())].replace("{n}", &(step + 1).to_string());
            trail.push(line.clone());
            let context = format!("{format}, seed {seed}: {trail:?}");
            if line == "reword" {
                world.files.get_mut(&plan).unwrap().extend(format!("\nA thought, {turn}.\n").bytes());
                is_approved = false;
                continue;
            }
            let before = world.text(&plan);
            let code = world.run(&line).code;
            match (&line.split(' ').collect::<Vec<_>>()[..], code) {
                (["approve"], 0) => is_approved = true,
                (["revise", ..], 0) => is_approved &= world.text(&plan) == before,
                (["step", ..], 0) if !is_approved => panic!("worked without approval; {context}"),
                (["step", "done", .., "fail"], 0) => panic!("a failed check finished a step; {context}"),
                (["step", verb, ..], 0) => finished[step] = ["done", "skip"].contains(verb),
                (["go", "close"], 0) => {
                    assert!(is_approved && finished == [true; 2], "closed unfinished; {context}");
                    closes += 1;
                    break;
                }
                (["go", "close"], _) => refusals += 1,
                _ => {}
            }
            if is_approved {
                world.validate(&plan, &context);
            }
        }
    }
    assert!(closes >= 5 && refusals >= 20, "the sequences must reach both outcomes: {closes} and {refusals}");
}
