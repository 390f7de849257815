use super::prelude::{plan, *};

pub(super) const RULE: Rule = Rule {
    slugs: &["consistency"],
    doc: "The files must agree with the state: plan.md's version is the iteration, decisions.md exists, \
          verification.md exists from REFLECT on, and a closed plan has a summary.md.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let version = subject.plan.as_ref().and_then(plan::version);
    if let (Some(declared @ 1..), Some((line, version))) = (subject.counts.declared, version)
        && declared != version
    {
        let message = format!("state.md iteration ({declared}) != plan.md version (v{version})");
        report.add(Warning, PLAN, message).at(line).hint(format!("Title the plan `# Plan v{declared}`."));
    }
    if subject.is_in(&[State::Reflect, State::Close]) && subject.verification.is_none() {
        report
            .add(Error, VERIFICATION, "verification.md missing in REFLECT or CLOSE")
            .hint("Check each criterion and record the result.");
    }
    if subject.is_in(&[State::Close]) && subject.summary.is_none() {
        report
            .add(Warning, SUMMARY, "summary.md missing in CLOSE")
            .hint("Write the outcome, key decisions and lessons.");
    }
    if subject.project.workspace.bytes(&subject.folder.path(DECISIONS))?.is_none() {
        report
            .add(Error, DECISIONS, "decisions.md not found")
            .hint("Restore it; `emit-template.mjs --name decisions` shows its form.");
    }
    Ok(())
}
