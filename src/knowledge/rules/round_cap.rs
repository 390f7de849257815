use super::prelude::*;
use crate::model::limits::{ROUND_CAP, ROUND_WARNING};

pub(super) const RULE: Rule = Rule {
    slugs: &["round-cap"],
    doc: "Rounds of EXECUTE and REFLECT are capped apart from iterations: a warning from 15, and a stop at 18.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let rounds = subject.counts.rounds;
    if rounds >= ROUND_WARNING {
        let message = format!("{rounds} EXECUTE → REFLECT rounds; the plan stops at {ROUND_CAP}");
        report
            .add(Severity::error_if(rounds >= ROUND_CAP), STATE, message)
            .hint("Close this plan, and start another for what is left.");
    }
    Ok(())
}
