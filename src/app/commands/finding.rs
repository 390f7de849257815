use super::prelude::*;
use crate::base::text::Loose;
use crate::engine::entries;
use crate::engine::entries::{CLASSES, Finding, VERDICTS};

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
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let title = call.text("the title")?;
    let text = call.value(&MESSAGE).ok_or_else(|| call.misuse("the finding's text is missing"))?;
    let class = |word: &str| {
        CLASSES
            .into_iter()
            .find(|class| class.eq_ignore_ascii_case(word))
            .ok_or_else(|| call.misuse("a constraint is hard, soft or ghost"))
    };
    let finding = Finding { title: &title, text, class: call.value(&CONSTRAINT).map(class).transpose()? };
    let mut work = call.open_work()?;
    if let Some(which) = call.value(&CORRECTS).filter(|_| !work.is_iterative()) {
        entries::correct_light_finding(&mut work, which, &finding)?;
    } else if let Some(which) = call.value(&CORRECTS) {
        entries::correct_finding(&mut work, which, &finding)?;
    } else if call.has(&CONTRADICTS) {
        entries::contradict_atlas(&mut work, &finding)?;
    } else if let Some(word) = call.value(&REVIEW).map(|word| word.replace('-', "_")) {
        let verdict = VERDICTS.into_iter().find(|verdict| verdict.begins(&word) && word.len() > 4 && word != "needs");
        let verdict =
            verdict.ok_or_else(|| call.misuse("a review's verdict is ready, needs-work or needs-investigation"))?;
        entries::add_review(&mut work, verdict, &finding)?;
    } else {
        work.model().add_finding(&mut work, &finding)?;
    }
    work.conclude()
}
