use super::prelude::state::CURRENT_STATE;
use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    slugs: &["state"],
    doc: "state.md says where the plan stands. It must exist and start with `# Current State:` and one of the six \
          states, and it should have a `## Transition History:` section.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let Some(file) = &subject.state_file else {
        report
            .add(Error, STATE, "state.md not found or empty")
            .hint("Restore it; `emit-template.mjs --name state` shows its form.");
        return Ok(());
    };
    let hint = "Write `# Current State: ` and one of EXPLORE, PLAN, EXECUTE, REFLECT, PIVOT, CLOSE.";
    match file.field_at(CURRENT_STATE).filter(|(_, value)| !value.is_empty()) {
        None => report.add(Error, STATE, "Cannot parse current state from state.md").hint(hint),
        Some((line, value)) if subject.state.is_none() => {
            report.add(Error, STATE, format!("state.md names an unknown state: \"{value}\"")).at(line).hint(hint);
        }
        Some(_) => {}
    }
    if file.history().is_none() {
        report
            .add(Warning, STATE, "No transition history found in state.md")
            .hint("Add `## Transition History:` and a line for each move.");
    }
    Ok(())
}
