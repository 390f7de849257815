use super::prelude::verification::CONVERGENCE;
use super::prelude::*;
use crate::base::markdown::Row;
use crate::base::text::Loose;

pub(super) const RULE: Rule = Rule {
    slugs: &["convergence"],
    doc: "After a re-plan, verification.md should say whether the work is getting closer: a Convergence Metrics \
          table with a filled score row.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let iteration = subject.counts.iteration();
    let moves = subject.state_file.as_ref().map(|file| file.transitions()).unwrap_or_default();
    let replanned = moves
        .iter()
        .skip_while(|transition| transition.target() != Some(State::Reflect))
        .any(|transition| transition.target() == Some(State::Plan));
    // Fix rounds may have raised the Iteration field by mistake; otherwise it is itself the sign of a re-plan.
    let only_fix_rounds = !replanned && moves.iter().any(|transition| transition.is(State::Reflect, State::Execute));
    let applies = iteration >= 2 && !only_fix_rounds && subject.is_in(&[State::Reflect, State::Close]);
    let Some(document) = subject.verification.as_ref().filter(|_| applies) else { return Ok(()) };
    let score = document
        .section(CONVERGENCE)
        .and_then(|section| section.lines().find(|line| line.text.mentions("Convergence score")));
    let hint = "Compare pass rate, scope and new issues with the last iteration.";
    match score {
        None => {
            let message = format!("verification.md missing Convergence Metrics at iteration {iteration}");
            report.add(Warning, VERIFICATION, message).hint(hint);
        }
        Some(line) if Row::of(line).is_some_and(|row| row.cells.windows(3).any(|cells| cells == ["-"; 3])) => {
            let message = format!("Convergence Metrics still has placeholder values at iteration {iteration}");
            report.add(Warning, VERIFICATION, message).at(line).hint(hint);
        }
        Some(_) => {}
    }
    Ok(())
}
