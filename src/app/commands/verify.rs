use super::checks::{self, BACKGROUND, EXPECT_FAIL, OBSERVED, SHELL, TIMEOUT};
use super::prelude::*;
use crate::engine::evidence::{self, Verification};
use crate::engine::planned;
use crate::engine::steps::Trial;
use crate::model::Criterion;

const FAILED: Flag =
    Flag { name: "failed", value: "", help: "With --observed: what you saw does not meet the criterion" };
const WAIVE: Flag = Flag { name: "waive", value: "<reason>", help: "The user's reason to close without checking it" };

pub(super) const COMMAND: Command = Command {
    name: "verify",
    forms: &[
        "verify <n>… [-- <check…>]",
        "verify <n> --observed \"<text>\"",
        "verify <n> --waive \"<the user's reason>\"",
    ],
    about: "Check success criteria, by number or `all`, and keep the evidence",
    flags: &[SHELL, EXPECT_FAIL, BACKGROUND, TIMEOUT, OBSERVED, FAILED, WAIVE, MESSAGE, PLAN],
    effect: Effect::Advances,
    takes_check: true,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let mut work = call.work()?;
    let all = evidence::admit(&work)?;
    let chosen = choose(call, &all)?;
    let how = match (checks::trial(call)?, call.value(&WAIVE)) {
        (None, Some(reason)) => Verification::Waiver(reason),
        (Some(Trial::Observed(text)), None) => Verification::Observed { text, passed: !call.has(&FAILED) },
        (Some(Trial::Run(check)), None) => Verification::Run(check),
        (None, None) if chosen.iter().any(|it| planned::in_text(&it.text).is_some()) => {
            evidence::verify_as_planned(&mut work, &chosen, &checks::options(call)?, call.value(&MESSAGE))?;
            return render::conclude(work, Reply::default());
        }
        _ => return Err(call.misuse("give one of a check, --observed and --waive")),
    };
    evidence::verify(&mut work, &chosen, how, call.value(&MESSAGE))?;
    render::conclude(work, Reply::default())
}

fn choose<'a>(call: &Call, all: &'a [Criterion]) -> Result<Vec<&'a Criterion>> {
    let words = call.text("the criterion's number")?;
    if all.is_empty() {
        return Err(refused("the plan has no success criterion", "List them under a `## Success Criteria` heading."));
    } else if words == "all" {
        return Ok(all.iter().collect());
    }
    let numbered = |word: &str| {
        all.iter()
            .find(|criterion| criterion.number.to_string() == word)
            .ok_or_else(|| call.misuse(&format!("\"{word}\" is not a criterion; they are numbered 1 to {}", all.len())))
    };
    words.split([' ', ',']).filter(|word| !word.is_empty()).map(numbered).collect()
}
