use super::checks::{self, BACKGROUND, EXPECT_FAIL, OBSERVED, Proof, SHELL, TIMEOUT};
use super::prelude::*;
use crate::base::output;
use crate::engine::evidence::{Criterion, Source};
use crate::engine::{approval, baseline, check, contracts, evidence};

const FAILED: Flag =
    Flag { name: "failed", value: "", help: "With --observed: what you saw does not meet the criterion" };
const WAIVE: Flag = Flag { name: "waive", value: "<reason>", help: "The user's reason to close without checking it" };

pub(super) const COMMAND: Command = Command {
    name: "verify",
    forms: &[
        "verify <n>… -- <check…>",
        "verify <n> --observed \"<text>\"",
        "verify <n> --waive \"<the user's reason>\"",
    ],
    about: "Check success criteria, by number or `all`, and keep the evidence",
    flags: &[SHELL, EXPECT_FAIL, BACKGROUND, TIMEOUT, OBSERVED, FAILED, WAIVE, MESSAGE, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let mut work = call.work()?;
    work.require(&[State::Reflect], "verifying")?;
    let approval = approval::require(&work)?;
    baseline::require_own_branch(&work)?;
    let all = evidence::criteria(&work)?;
    let chosen = choose(call, &all)?;
    let subject = evidence::subject(&chosen.iter().map(|criterion| criterion.number).collect::<Vec<_>>());

    match (checks::proof(call)?, call.value(&WAIVE)) {
        (None, Some(reason)) => evidence::record(&mut work, &chosen, Source::Waiver(reason))?,
        (Some(Proof::Observed(text)), None) => {
            evidence::record(&mut work, &chosen, Source::Observed { text, passed: !call.has(&FAILED) })?
        }
        (Some(Proof::Run(check)), None) => {
            let Some(outcome) = check::run(&mut work, &subject, &check, &approval)? else { return work.close() };
            evidence::record(&mut work, &chosen, Source::Check(&outcome))?;
            if !outcome.passed {
                say!(work.reply, "The check failed ({}).", outcome.ending);
                outcome.show(&mut work);
                say!(work.reply, "If the check itself was wrong, verify again and say so with -m.");
                crate::knowledge::recall::unasked::for_failure(&mut work, &outcome.tail)?;
                work.reply.code = 1;
            } else if !outcome.tail.is_empty() {
                say!(work.reply, "| {}", output::last_line(&outcome.tail));
            }
        }
        _ => return Err(call.misuse("give one of a check, --observed and --waive")),
    }
    if let Some(remark) = call.value(&MESSAGE) {
        work.note(&format!("{subject}: {remark}"))?;
    }
    let all = evidence::criteria(&work)?;
    let mut results = Vec::new();
    for criterion in chosen.iter().map(|criterion| &all[criterion.number - 1]) {
        let cause = if criterion.changed.is_empty() { None } else { criterion.obstacle() };
        say!(
            work.reply,
            "Criterion {}: {}{}",
            criterion.number,
            criterion.result(),
            cause.map_or(".".into(), |why| format!("; {why} the check began."))
        );
        results.push(json!({ "number": criterion.number, "result": criterion.result() }));
    }
    work.reply.data["criteria"] = results.into();
    if all.iter().all(|criterion| criterion.is_met() || criterion.has_failed()) {
        contracts::reflect(&mut work)?;
    }
    work.conclude()
}

fn choose<'a>(call: &Call, all: &'a [Criterion]) -> Result<Vec<&'a Criterion>> {
    let words = call.text("the criterion's number")?;
    if words == "all" {
        return Ok(all.iter().collect());
    }
    let numbered = |word: &str| {
        all.iter()
            .find(|criterion| criterion.number.to_string() == word)
            .ok_or_else(|| call.misuse(&format!("\"{word}\" is not a criterion; they are numbered 1 to {}", all.len())))
    };
    words.split([' ', ',']).filter(|word| !word.is_empty()).map(numbered).collect()
}
