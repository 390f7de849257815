use std::collections::BTreeMap;

use super::prelude::*;
use crate::knowledge::rules;
use crate::model::{Diagnostic, Severity};

const FIX: Flag = Flag { name: "fix", value: "", help: "First make the repairs that lose nothing and invent nothing" };
const ALL: Flag = Flag { name: "all", value: "", help: "Show every diagnostic, and the notes too" };
/// Of one rule. Hundreds of lines that say the same thing only cost the reader tokens.
const SHOWN: usize = 10;

pub(super) const COMMAND: Command = Command {
    name: "validate",
    forms: &["validate [<path>] [--fix]"],
    about: "Check the plan's files and the project's decision anchors",
    flags: &[FIX, ALL, PLAN],
    effect: Effect::Writes,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let (project, plan) = call.project_and_plan_at_path(rules::start)?;
    let plan = plan.ok_or_else(|| call.no_plan())?;
    let mut diagnostics = rules::validate(&plan)?;
    let found = diagnostics.len();
    if call.has(&FIX) && plan.can().stores_state {
        rules::fixes::apply(&project, &plan, &diagnostics)?;
        diagnostics = rules::validate(&plan)?;
    }
    let count = |severity| diagnostics.iter().filter(|found| found.severity == severity).count();
    let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));

    let mut reply = Reply::default().exit(u8::from(errors > 0));
    if call.workspace.json.get() {
        reply.data = json!({ "plan": plan.name, "errors": errors, "warnings": warnings, "diagnostics": diagnostics });
    } else {
        print(&project, &diagnostics, call.has(&ALL), &mut reply);
    }
    if call.has(&FIX) {
        say!(reply, "Repaired {}.", found.saturating_sub(diagnostics.len()));
    }
    match errors + warnings {
        0 => say!(reply, "{} is valid.", plan.name),
        _ => say!(reply, "{errors} error(s), {warnings} warning(s). `explain <slug>` gives a rule's reason."),
    }
    Ok(reply)
}

fn print(project: &Project, diagnostics: &[Diagnostic], all: bool, reply: &mut Reply) {
    for (severity, label) in Severity::ALL.into_iter().zip(["error", "warning", "note"]).take(if all { 3 } else { 2 }) {
        let mut seen: BTreeMap<&str, usize> = BTreeMap::new();
        let mut last_hint = "";
        for found in diagnostics.iter().filter(|found| found.severity == severity) {
            let count = seen.entry(found.slug).or_default();
            *count += 1;
            if all || *count <= SHOWN {
                let file = project.workspace.shown(&crate::base::path::resolve(&project.root, &found.file));
                say!(reply, "{file}:{}: {label}[{}]: {}", found.line, found.slug, found.message);
                if std::mem::replace(&mut last_hint, &found.hint) != found.hint {
                    say!(reply, "  hint: {}", found.hint);
                }
            }
        }
        for (slug, count) in seen.into_iter().filter(|(_, count)| !all && *count > SHOWN) {
            say!(reply, "… and {} more of {label}[{slug}]; --all shows them.", count - SHOWN);
        }
    }
}
