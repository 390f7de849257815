use super::prelude::state::MANIFEST;
use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    slugs: &["manifest"],
    doc: "In EXECUTE and REFLECT, state.md should list the changed files under `## Change Manifest`, so that they \
          can be reverted after context is lost.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let file = subject.state_file.as_ref().filter(|_| subject.is_in(&[State::Execute, State::Reflect]));
    if file.is_some_and(|file| file.document.section(MANIFEST).is_none()) {
        report
            .add(Warning, STATE, "state.md has no Change Manifest section")
            .hint("Add `## Change Manifest` and list each changed file.");
    }
    Ok(())
}
