use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    slugs: &["state-history"],
    doc: "The history should end in the current state. If it does not, the state was set by hand, and a guard such \
          as approval may have been skipped.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let (Some(file), Some(state)) = (&subject.state_file, subject.state) else { return Ok(()) };
    if let Some(last) = file.transitions().last().filter(|last| last.target().is_some_and(|target| target != state)) {
        let message = format!("state.md says {state}, but its history ends in {}", last.to);
        report
            .add(Warning, STATE, message)
            .at(file.document.line(last.line))
            .hint(format!("Record how the plan reached {state}."));
    }
    Ok(())
}
