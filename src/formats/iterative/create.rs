//! A new plan.

use super::{PLAN, entries, is_placeholder_line, plan};
use crate::base::markdown::{Document, inert, inline_code, inline_text};
use crate::base::text::fill;
use crate::formats::import::Draft;
use crate::formats::iterative::{CHECKPOINTS_DIR, FINDINGS_DIR, seeds};
use crate::formats::shared::{PlanId, PlansFolder, gitignore};
use crate::formats::{Location, NewPlan, shared};
use crate::model::{Decision, Status};
use crate::world::error::{Result, usage};
use crate::world::project::Project;
use crate::world::workspace::stat;

/// Writes the plan and points to it.
pub fn create(project: &Project, new: &NewPlan) -> Result<String> {
    let (workspace, goal) = (project.workspace, new.draft.goal.as_str());
    if goal.trim().is_empty() {
        return Err(usage("the goal is blank", "Say what the plan is for: new \"<goal>\"."));
    }
    let now = workspace.now();
    let plan = project.plan(PlanId::new(now, workspace.request.seed).as_str());
    workspace.want(stat(&plan.dir));
    gitignore::want(project);
    shared::SEEDS.iter().for_each(|(name, _)| workspace.want(stat(&project.shared(name))));
    workspace.ready()?;
    if workspace.kind(&plan.dir)?.is_some() {
        return Err(crate::world::error::refused(
            format!("plans/{} exists already", plan.name),
            "Run the command again.",
        ));
    }

    let mut has_history = false;
    for name in [shared::FINDINGS, shared::DECISIONS, shared::LESSONS] {
        has_history |= workspace.kind(&project.shared(name))?.is_some();
    }
    let note = if has_history { format!("\n{}\n", seeds::CROSS_PLAN_NOTE) } else { String::new() };
    let values = [
        ("id", plan.name.as_str()),
        ("goal", &inert(goal)),
        ("version", crate::VERSION),
        ("timestamp", &now.timestamp()),
        ("note", &note),
    ];
    workspace.name_failure("Failed to create plan directory");
    for folder in [FINDINGS_DIR, CHECKPOINTS_DIR] {
        workspace.make_dir(&plan.path(folder));
    }
    for (name, seed) in seeds::PLAN_FILES {
        workspace.create(&plan.path(name), fill(seed, &values));
    }
    project.seed_shared_files()?;
    workspace.write(&project.shared(shared::POINTER), plan.name.clone())?;
    gitignore::update(project)?;
    new.source.as_ref().map_or(Ok(()), |source| fill_from(&plan, &new.draft, source))?;
    Ok(plan.file)
}

const SOURCE: &str = "source.md";

fn fill_from(location: &Location, draft: &Draft, source: &Document) -> Result<()> {
    location.write(SOURCE, source.source().to_vec())?;
    let mut steps = Vec::new();
    for (step, detail) in &draft.steps {
        let mark = if step.status == Status::Done {
            'x'
        } else if step.is_finished() {
            '-'
        } else {
            ' '
        };
        let deps = if step.deps.is_empty() { String::new() } else { format!(" [deps: {}]", step.deps.join(", ")) };
        steps.push(format!("{}. [{mark}] {}{deps}", step.id, step.title));
        steps.extend(detail.lines().filter(|line| !line.is_empty()).map(|line| format!("    {line}")));
    }
    let criteria = draft.criteria.iter().zip(1..).map(|(text, number)| format!("{number}. {}", inline_text(text)));
    let files = draft.files.iter().map(|text| format!("- {}", inline_text(text)));
    let context = vec![format!("Imported from {}; {SOURCE} is a copy.", inline_code(&draft.origin))];
    let sections = [
        (plan::CONTEXT, context),
        (plan::FILES, files.collect()),
        (plan::STEPS, steps),
        (plan::CRITERIA, criteria.collect()),
    ];
    location.edit(PLAN, |_, edit| {
        for (name, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
            edit.add_to(name, &lines.join("\n"), is_placeholder_line);
        }
    })?;
    let decision = |(position, text): (usize, &String)| {
        let (choice, cost) = text.rsplit_once("Cost: ").unwrap_or((text, "what the source does not state"));
        let choice = choice.trim_end_matches([' ', '—', '.']);
        let decision = Decision { choice, cost, ..Decision::default() };
        let phase = if position == 0 { "EXPLORE → PLAN" } else { "EXPLORE" };
        (phase, entries::fields(&decision, format!("Imported; see {SOURCE}.")))
    };
    entries::add_decisions(location, &draft.decisions.iter().enumerate().map(decision).collect::<Vec<_>>())?;
    Ok(())
}
