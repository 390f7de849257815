use super::prelude::*;
use crate::base::text::Loose;
use crate::engine::{Outcome, notes};
use crate::model::{Critique, Edit, Finding};

const CONSTRAINT: Flag =
    Flag { name: "constraint", value: "hard|soft|ghost", help: "It limits the solution; a ghost no longer does" };
const CORRECTS: Flag =
    Flag { name: "corrects", value: "<n>", help: "It corrects this finding, by number or title; the original stays" };
const CONTRADICTS: Flag = Flag { name: "contradicts-atlas", value: "", help: "It shows that plans/SYSTEM.md is wrong" };
const REVIEW: Flag = Flag {
    name: "review",
    value: "<verdict>",
    help: "It is an adversarial review: ready, needs-work or needs-investigation",
};

pub(super) const COMMAND: Command = Command {
    name: "finding",
    forms: &["finding \"<title>\" -m \"<text>\""],
    about: "Record something that you found out",
    flags: &[MESSAGE, CONSTRAINT, CORRECTS, CONTRADICTS, REVIEW, PLAN],
    effect: Effect::Advances,
    in_run: InRun::Allowed,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let title = call.text("the title")?;
    let text = call.value(&MESSAGE).ok_or_else(|| call.misuse("the finding's text is missing"))?;
    let class = |word: &str| {
        ["HARD", "SOFT", "GHOST"]
            .into_iter()
            .find(|class| class.eq_ignore_ascii_case(word))
            .ok_or_else(|| call.misuse("a constraint is hard, soft or ghost"))
    };
    let finding = Finding { title: &title, text, class: call.value(&CONSTRAINT).map(class).transpose()?, stamp: "" };
    let mut work = call.open_work()?;
    if let Some(which) = call.value(&CORRECTS) {
        work.tell(Outcome::FindingCorrected(work.apply(Edit::CorrectFinding { which, finding }, "a correction")?));
    } else if call.has(&CONTRADICTS) {
        work.apply(Edit::ContradictAtlas(finding), "a contradiction of the atlas")?;
        work.tell(Outcome::AtlasContradicted);
    } else if let Some(word) = call.value(&REVIEW).map(|word| word.replace('-', "_")) {
        let verdict =
            Critique::VERDICTS.into_iter().find(|verdict| verdict.begins(&word) && word.len() > 4 && word != "needs");
        let verdict =
            verdict.ok_or_else(|| call.misuse("a review's verdict is ready, needs-work or needs-investigation"))?;
        work.tell(Outcome::ReviewAdded(work.apply(Edit::AddReview { verdict, finding }, "an adversarial review")?));
    } else {
        notes::add_findings(&mut work, &[finding])?;
    }
    render::conclude(work, Reply::default())
}
