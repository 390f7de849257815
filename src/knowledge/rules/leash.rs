use super::prelude::*;
use crate::model::limits::LEASH;

pub(super) const RULE: Rule = Rule {
    slugs: &["leash"],
    doc: "A failing step gets two fix attempts, and then the user decides. Three on record is a warning, and four \
          an error.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let attempts = subject.counts.attempts;
    if attempts > LEASH
        && subject.is_in(&[State::Execute, State::Reflect])
        && let Some(section) = subject.state_file.as_ref().and_then(|file| file.attempts_section())
    {
        let message = format!("{attempts} fix attempts on one step; {LEASH} are allowed");
        report
            .add(Severity::error_if(attempts > LEASH + 1), STATE, message)
            .at(section.heading.line)
            .hint("Stop, and ask the user how to go on.");
    }
    Ok(())
}
