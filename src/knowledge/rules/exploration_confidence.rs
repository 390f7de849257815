use super::prelude::*;
use crate::base::text::Loose;

pub(super) const RULE: Rule = Rule {
    slugs: &["exploration-confidence"],
    doc: "The line after the last `EXPLORE → PLAN` rates how well scope, solutions and risks are understood.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let Some(file) = &subject.state_file else { return Ok(()) };
    let moves = file.transitions();
    let Some(last) = moves.iter().rfind(|transition| transition.is(State::Explore, State::Plan)) else { return Ok(()) };
    let next = file.document.lines().skip(last.line + 1).find(|line| !line.is_blank());
    if !next.is_some_and(|line| line.text.mentions("confidence:")) {
        report
            .add(Warning, STATE, "the last EXPLORE → PLAN has no Exploration Confidence line under it")
            .at(file.document.line(last.line))
            .hint("Add `  - confidence: scope=<rating>, solutions=<rating>, risks=<rating>`.");
    }
    Ok(())
}
