//! A new light plan. It never takes the place of an old one.

use super::LightPlan;
use super::record::FOUND;
use crate::app::reply::{Reply, say};
use crate::base::clock::Moment;
use crate::base::path;
use crate::base::text::some_of;
use crate::engine::lifecycle;
use crate::formats::import::Draft;
use crate::formats::phases::language::Language;
use crate::formats::phases::mode::{GATE_LAST_LEDGER, MODE, Mode, NONCE, STOP_BLOCKS};
use crate::formats::phases::naming;
use crate::formats::phases::seeds::Seed;
use crate::formats::{phases, steps};
use crate::model::{Format, Step};
use crate::world::error::{Result, refused};
use crate::world::project::Project;
use crate::world::workspace::plan_file;

pub struct Options<'a> {
    pub format: Format,
    /// In the project's root, and not in a folder of its own.
    pub root: bool,
    pub language: &'static Language,
    pub analytics: bool,
    pub mode: Mode,
    /// The plan and the step that it is a sub-plan of.
    pub parent: Option<(&'a LightPlan<'a>, &'a str)>,
}

/// Writes the plan and selects it. Warnings go to `reply`.
pub fn create<'w>(project: &Project<'w>, draft: &Draft, options: &Options, reply: &mut Reply) -> Result<LightPlan<'w>> {
    let workspace = project.workspace;
    let label = if options.format == Format::Steps { "- Depends on: Step" } else { "- **DependsOn:** Phase" };
    let with_deps = |(step, body): &(Step, String)| {
        let deps = if step.deps.is_empty() { String::new() } else { format!("{label} {}\n", step.deps.join(", ")) };
        (step.clone(), deps + body)
    };
    let steps: Vec<(Step, String)> = draft.steps.iter().map(with_deps).collect();
    let file = free_place(project, &draft.goal, options)?;
    let found = if options.root && options.format == Format::Phases { found_in_root(project)? } else { Vec::new() };
    let rules: &[&str] = if options.format == Format::Steps {
        let parent = options.parent.map(|(parent, step)| (path::name(&parent.file), step));
        workspace.write(
            &file,
            steps::seed(&draft.goal, parent, &steps, &draft.decisions, workspace.now()) + &draft.appendix(),
        )?;
        if options.root { &["/PLAN.md"] } else { &["plans/plan_*.md", "subplan_step*.md"] }
    } else {
        let date = workspace.now().date();
        let seed = Seed {
            goal: &draft.goal,
            date: &date,
            language: options.language,
            analytics: options.analytics,
            phases: &steps,
            decisions: &draft.decisions,
        };
        for (name, text) in seed.files() {
            let target = path::resolve(&file, &format!("../{name}"));
            if workspace.bytes(&target)?.is_none() {
                workspace.write(&target, if target == file { text + &draft.appendix() } else { text })?;
            }
        }
        const ROOT: [&str; 10] = [
            "/task_plan.md",
            "/findings.md",
            "/progress.md",
            "/ledger-*.jsonl",
            "/.plan-attestation",
            "/.mode",
            "/.nonce",
            "/.stop_blocks",
            "/.gate_last_ledger",
            ".planning/",
        ];
        if options.root { &ROOT } else { &ROOT[9..] }
    };
    let is_ours = |rule: &&str| !found.iter().any(|name| *name == rule[1..]);
    lifecycle::ignore_unless_tracked(project, &rules.iter().copied().filter(is_ours).collect::<Vec<_>>())?;

    let mut plan = LightPlan::open(project, &file)?;
    plan.forget()?;
    if !found.is_empty() {
        plan.write_local(FOUND, found.join("\n").into_bytes())?;
        say!(reply, "Already in the root, and to stay there when the plan closes: {}.", some_of(&found));
    }
    // An earlier plan in this place may have left them.
    workspace.remove(&plan.attestation_file())?;
    if plan.mode()?.unattended {
        workspace.remove(&plan.beside(MODE))?;
    }
    if options.mode.unattended {
        plan.write(&plan.beside(MODE), options.mode.words().to_string())?;
        plan.write(
            &plan.beside(NONCE),
            format!("{:016x}\n", fastrand::Rng::with_seed(workspace.request.seed).u64(..)),
        )?;
        plan.write(&plan.beside(STOP_BLOCKS), "0\n".to_string())?;
        workspace.remove(&plan.beside(GATE_LAST_LEDGER))?;
        plan.attest(&plan.document)?;
        plan = plan.kept_going()?;
    }
    plan.report_to_parent()?;
    plan.select()?;
    Ok(plan)
}

/// The user's own files that have the names of a root plan's.
fn found_in_root(project: &Project) -> Result<Vec<String>> {
    let names = project.workspace.entries(&project.root)?.unwrap_or_default().into_iter().map(|entry| entry.name);
    let is_shared = |name: &String| {
        [phases::FINDINGS, phases::PROGRESS].iter().any(|own| name.eq_ignore_ascii_case(own))
            || phases::ledger::agent_of(name).is_some()
    };
    let mut found = Vec::new();
    for name in names.filter(is_shared) {
        // `FINDINGS.md` is our file only where the disk ignores case. `--force` may have just archived it, too.
        let own = if name.ends_with(".jsonl") { name } else { name.to_ascii_lowercase() };
        found.extend(project.workspace.kind(&path::join(&project.root, &own))?.map(|_| own));
    }
    Ok(found)
}

fn free_place(project: &Project, goal: &str, options: &Options) -> Result<String> {
    let workspace = project.workspace;
    let home = path::join(&project.root, phases::HOME);
    if options.root {
        let file =
            path::join(&project.root, if options.format == Format::Steps { steps::ROOT_FILE } else { phases::PLAN });
        if workspace.kind(&file)?.is_some() {
            return Err(refused(
                format!("{} exists already", workspace.shown(&file)),
                "Close that plan first, or leave out --root.",
            ));
        }
        return Ok(file);
    }
    let id = format!("{}-{}", workspace.now().date(), naming::slug(goal));
    let mut clash = 0;
    loop {
        let later = Moment::from_unix(workspace.request.unix_seconds + clash);
        let (dir, name) = match (options.format, options.parent) {
            (_, Some((parent, step))) => (parent.dir(), steps::sub_plan_name(step, later)),
            (Format::Steps, _) => (project.plans.as_str(), steps::file_name(later)),
            _ if clash == 0 => (home.as_str(), id.clone()),
            _ => (home.as_str(), format!("{id}-{}", clash + 1)),
        };
        let place = path::join(dir, &name);
        let file = if options.format == Format::Steps { place.clone() } else { path::join(&place, phases::PLAN) };
        workspace.want(plan_file(&file));
        if workspace.kind(&place)?.is_none() {
            return Ok(file);
        }
        clash += 1;
    }
}
