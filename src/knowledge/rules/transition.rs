use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    slugs: &["transition"],
    doc: "Each move in the history must be legal: EXPLORE to PLAN; PLAN to EXPLORE, PLAN or EXECUTE; EXECUTE to \
          REFLECT; REFLECT to EXECUTE, PIVOT or EXPLORE; PIVOT to PLAN; and any state to CLOSE.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let Some(file) = &subject.state_file else { return Ok(()) };
    for transition in file.transitions().iter().filter(|transition| !transition.is_legal()) {
        let line = file.document.line(transition.line);
        let from = transition.source().map_or(transition.from, |state| state.name());
        let to = transition.target().map_or(transition.to, |state| state.name());
        let message =
            format!("Invalid transition: {from}→{to} (from: \"{}\")", crate::base::text::clip(line.text.trim(), 300));
        report.add(Error, STATE, message).at(line).hint("Record the moves that were left out, or correct the line.");
    }
    Ok(())
}
