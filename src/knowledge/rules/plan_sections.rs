use super::prelude::{is_placeholder, plan, *};
use crate::model::State;
use crate::world::boundary::Program;

pub(super) const RULE: Rule = Rule {
    slugs: &["plan-section", "plan"],
    doc: "plan.md must exist and have its eleven sections, none of them empty. From EXECUTE on, none should still \
          hold its seed's hint. While an approval is to come, `plankeep validate` lets Context and Complexity Budget be missing, since \
          `approve` supplies them.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let Some(document) = &subject.plan else {
        report
            .add(Error, PLAN, "plan.md not found or empty")
            .slug("plan")
            .hint("Write it; `emit-template.mjs --name plan` shows its form.");
        return Ok(());
    };
    // Whoever runs validate-plan.mjs may never run `approve`.
    let awaits_approval = matches!(subject.state, Some(State::Explore | State::Plan | State::Pivot))
        && subject.project.workspace.request.program != Program::ValidatePlan;
    for name in plan::SECTIONS.into_iter().filter(|name| !(awaits_approval && plan::SUPPLIED.contains(name))) {
        match document.section(name) {
            None => report
                .add(Error, PLAN, format!("Missing section: ## {name}"))
                .hint("Add it. Write `None` if nothing applies."),
            Some(section) if section.body().is_empty() => {
                report
                    .add(Error, PLAN, format!("Missing section: ## {name}"))
                    .at(section.heading.line)
                    .hint("It is empty. Write `None` if nothing applies.");
            }
            Some(section) if subject.is_late() && is_placeholder(&section) => {
                let message = format!("Section ## {name} still holds a placeholder");
                report
                    .add(Warning, PLAN, message)
                    .at(section.heading.line)
                    .hint("Replace the italic hint with real content.");
            }
            Some(_) => {}
        }
    }
    Ok(())
}
