use super::prelude::*;
use crate::model::limits::{DECOMPOSE_AT, ITERATION_CAP};

pub(super) const RULE: Rule = Rule {
    slugs: &["iteration"],
    doc: "Iteration 5 must split the goal, and iteration 6 may not run. The count is the larger of the Iteration \
          field and the iterations in the history; rounds of small fixes do not add to it.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let (iteration, declared) = (subject.counts.iteration(), subject.counts.declared.unwrap_or(0));
    if iteration >= DECOMPOSE_AT {
        let source =
            if iteration > declared { format!(" (declared={declared}, derived={iteration})") } else { String::new() };
        let verdict =
            if iteration >= ITERATION_CAP { "exceeds hard limit (6+)" } else { "requires a decomposition analysis" };
        report
            .add(
                Severity::error_if(iteration >= ITERATION_CAP),
                STATE,
                format!("Iteration {iteration}{source} {verdict}"),
            )
            .hint("Split the goal into two or three smaller plans.");
    }
    Ok(())
}
