use super::*;
use crate::model::Status::*;

fn read(document: &Document) -> Vec<Phase> {
    shapes::read(document, Unit::Step)
}

#[test]
fn an_edit_changes_only_its_own_step_and_the_blockers() {
    let mut random = fastrand::Rng::with_seed(14);
    let now = Moment::from_unix(1_800_000_000);
    for _ in 0..200 {
        let bodies = ["", "- Result: [pending]\n", "- Notes: a  \n- Result:\n", "```\n- Status: DONE ✓\n```\n"];
        let step =
            |id: usize| (Step::new(id.to_string(), "Do: it".into(), Pending, 0), bodies[random.usize(..4)].to_string());
        let steps: Vec<_> = (1..=4).map(step).collect();
        let text = seed("Goal", None, &steps, &[], now).replace('\n', ["\n", "\r\n"][random.usize(..2)]);
        let mut document = Document::parse([["", "\u{FEFF}"][random.usize(..2)], &text].concat());
        for _ in 0..6 {
            let (before, position) = (read(&document), random.usize(..4));
            let status = [Pending, InProgress, Done, Failed, Blocked, Skipped][random.usize(..6)];
            let edited = with_status(&document, &before[position], status, "why\n### Step 9: <!-- x", now);
            let after = read(&edited);
            let outside = |document: &Document, step: &Phase| {
                let text = document.text();
                let rest = text[document.start_of(step.lines.end)..].split_inclusive('\n');
                let rest: String = rest.filter(|line| !line.starts_with("- Step ")).collect();
                (text[..document.start_of(step.lines.start)].to_string(), rest)
            };
            assert_eq!(outside(&document, &before[position]), outside(&edited, &after[position]));
            assert_eq!((after.len(), after[position].step.status), (4, status), "{}", edited.text());
            assert_eq!(after[position].step.title, "Do: it");
            let own = || edited.lines_in(after[position].lines.clone());
            for label in ["Status", "Started", "Completed", "Result"] {
                assert!(own().filter(|line| line.field(label).is_some()).count() <= 1, "{}", edited.text());
            }
            assert_eq!(edited.text().matches("## Blockers").count(), 1);
            assert_eq!(edited.text().matches(edited.newline).count(), edited.text().matches('\n').count());
            document = edited;
        }
    }
}
