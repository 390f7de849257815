//! A review's plan is imported only after the reviewer's APPROVE of it, or the user's yes.

use crate::world::{World, seeds};

const LENGTH: usize = 30;
const LINES: &[&str] = &[
    "plan",
    "plan",
    "Verdict: REQUEST_CHANGES",
    "Verdict: APPROVE",
    "Verdict: APPROVE if it is mended",
    "review next",
    "review next",
    "review next",
    "review fail -m crashed",
    "review retry",
    "review skip",
    "finding title -m text",
    "import",
];

#[test]
fn no_sequence_imports_a_plan_that_nobody_approved() {
    let (mut imports, mut refusals) = (0, 0);
    for seed in seeds(40) {
        let (mut random, mut world, mut trail) = (fastrand::Rng::with_seed(seed), World::default(), Vec::new());
        assert_eq!(world.run("review Mend it").code, 0);
        let folder = world.files.keys().find_map(|file| file.strip_suffix("/task.md")).unwrap().to_string();
        // The engine opens each round with two empty files.
        let file = |name: &str, round: usize| format!("{folder}/{name}-v{round}.md");
        let mut is_accepted = false;

        for turn in 0..LENGTH {
            let line = if turn == LENGTH - 2 && seed % 2 == 0 { "approve" } else { LINES[random.usize(..LINES.len())] };
            trail.push(line);
            let context = format!("seed {seed}: {trail:?}");
            let round = (1..).take_while(|round| world.files.contains_key(&file("plan", *round))).count();
            let has_approval = world.text(&file("feedback", round)) == "Verdict: APPROVE";
            match line {
                "plan" => drop(world.files.insert(file("plan", round), b"# Plan\n## Steps\n1. Do it\n".into())),
                _ if line.starts_with("Verdict") && world.text(&file("feedback", round)).is_empty() => {
                    world.files.insert(file("feedback", round), line.into());
                }
                _ if line.starts_with("Verdict") => {}
                "import" if world.run(&format!("import {folder}")).code == 0 => {
                    assert!(has_approval || is_accepted, "imported unapproved; {context}");
                    imports += 1;
                    break;
                }
                "import" => refusals += 1,
                _ => is_accepted |= world.run(line).code == 0 && line == "approve",
            }
            assert!(round <= 5, "went past the last round; {context}");
            // A verdict that is not clear is the reviewer's fault, and the validator names it.
            if !world.files.values().any(|text| text.ends_with(b"mended")) {
                world.validate(&folder, &context);
            }
        }
    }
    assert!(imports >= 3 && refusals >= 20, "the sequences must reach both outcomes: {imports} and {refusals}");
}
