use std::collections::BTreeSet;

use crate::formats::Location;
use crate::model::{Diagnostic, Plan, Severity, step};

pub const SLUGS: &[&str] = &["dependency"];
pub const DOC: &str = "A step depends only on steps that exist and can be finished before it.";

pub fn check(location: &Location, plan: &Plan) -> Vec<Diagnostic> {
    let (file, unit) = (location.project.relative(&location.file), location.info().unit);
    let at = |line, message| Diagnostic {
        line,
        hint: "Correct its dependencies.".into(),
        ..Diagnostic::new(SLUGS[0], Severity::Error, file.clone(), message)
    };
    let ids: BTreeSet<&String> = plan.steps.iter().map(|step| &step.id).collect();
    let mut found = Vec::new();
    for step in &plan.steps {
        let missing = step.deps.iter().find(|id| !ids.contains(id));
        found.extend(
            missing.map(|id| at(step.line, format!("{unit} {} depends on {id}, which does not exist", step.id))),
        );
    }
    if found.is_empty()
        && let Some(step) = step::never_ready(&plan.steps).into_iter().find(|step| !step.is_finished())
    {
        found.push(at(step.line, "the open steps all wait for one another".into()));
    }
    found
}
