//! A new light plan. It never takes the place of an old one.

use super::LightPlan;
use super::record::FOUND;
use crate::base::clock::Moment;
use crate::base::path;
use crate::base::text::some_of;
use crate::formats::phases::language::{LANGUAGES, Language};
use crate::formats::phases::mode::{GATE_LAST_LEDGER, MODE, Mode, NONCE, STOP_BLOCKS};
use crate::formats::phases::seeds::Seed;
use crate::formats::phases::{Unit, naming};
use crate::formats::shared::gitignore;
use crate::formats::{NewPlan, phases, steps};
use crate::model::{Applied, Step};
use crate::world::error::{Result, refused, usage};
use crate::world::project::Project;
use crate::world::workspace::plan_file;

pub fn create(project: &Project, unit: Unit, new: &NewPlan) -> Result<Applied> {
    let (workspace, draft) = (project.workspace, &new.draft);
    let (language, analytics) = (language(new)?, is_analytics(new)?);
    let parent = new
        .parent
        .as_ref()
        .map(|(file, step)| require_free_step(project, file, step).map(|()| (path::name(file), *step)))
        .transpose()?;
    let label = if unit == Unit::Step { "- Depends on: Step" } else { "- **DependsOn:** Phase" };
    let with_deps = |(step, body): &(Step, String)| {
        let deps = if step.deps.is_empty() { String::new() } else { format!("{label} {}\n", step.deps.join(", ")) };
        (step.clone(), deps + body)
    };
    let steps: Vec<(Step, String)> = draft.steps.iter().map(with_deps).collect();
    let file = free_place(project, unit, new)?;
    let found = if new.in_root && unit == Unit::Phase { found_in_root(project)? } else { Vec::new() };
    let rules: &[&str] = if unit == Unit::Step {
        workspace.write(
            &file,
            steps::seed(&draft.goal, parent, &steps, &draft.decisions, workspace.now()) + &draft.appendix(),
        )?;
        if new.in_root { &["/PLAN.md"] } else { &["plans/plan_*.md", "subplan_step*.md"] }
    } else {
        let date = workspace.now().date();
        let seed =
            Seed { goal: &draft.goal, date: &date, language, analytics, phases: &steps, decisions: &draft.decisions };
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
        if new.in_root { &ROOT } else { &ROOT[9..] }
    };
    let is_ours = |rule: &&str| !found.iter().any(|name| *name == rule[1..]);
    gitignore::ignore_unless_tracked(project, &rules.iter().copied().filter(is_ours).collect::<Vec<_>>())?;

    let mut plan = LightPlan::open(project, &file)?;
    plan.forget()?;
    let mut remarks = Vec::new();
    if !found.is_empty() {
        plan.write_local(FOUND, found.join("\n").into_bytes())?;
        remarks.push(format!("Already in the root, and to stay there when the plan closes: {}.", some_of(&found)));
    }
    // An earlier plan in this place may have left them.
    workspace.remove(&plan.attestation_file())?;
    if plan.mode()?.unattended {
        workspace.remove(&plan.beside(MODE))?;
    }
    if new.is_unattended {
        plan.write(
            &plan.beside(MODE),
            Mode { unattended: true, gated: new.is_gated, guard_off: false }.words().to_string(),
        )?;
        plan.write(
            &plan.beside(NONCE),
            format!("{:016x}\n", fastrand::Rng::with_seed(workspace.request.seed).u64(..)),
        )?;
        plan.write(&plan.beside(STOP_BLOCKS), "0\n".to_string())?;
        workspace.remove(&plan.beside(GATE_LAST_LEDGER))?;
        plan.attest(&plan.document)?;
        plan = plan.with_next_started()?;
    }
    plan.report_to_parent()?;
    plan.select()?;
    Ok(Applied { file: Some(file), remarks, ..Applied::default() })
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

fn free_place(project: &Project, unit: Unit, new: &NewPlan) -> Result<String> {
    let workspace = project.workspace;
    let home = path::join(&project.root, phases::HOME);
    if new.in_root {
        let file = path::join(&project.root, if unit == Unit::Step { steps::ROOT_FILE } else { phases::PLAN });
        if workspace.kind(&file)?.is_some() {
            return Err(refused(
                format!("{} exists already", workspace.shown(&file)),
                "Close that plan first, or leave out --root.",
            ));
        }
        return Ok(file);
    }
    let id = format!("{}-{}", workspace.now().date(), naming::slug(&new.draft.goal));
    let mut clash = 0;
    loop {
        let later = Moment::from_unix(workspace.request.unix_seconds + clash);
        let (dir, name) = match (unit, &new.parent) {
            (_, Some((parent, step))) => (path::parent(parent).unwrap_or_default(), steps::sub_plan_name(step, later)),
            (Unit::Step, _) => (project.plans.as_str(), steps::file_name(later)),
            _ if clash == 0 => (home.as_str(), id.clone()),
            _ => (home.as_str(), format!("{id}-{}", clash + 1)),
        };
        let place = path::join(dir, &name);
        let file = if unit == Unit::Step { place.clone() } else { path::join(&place, phases::PLAN) };
        workspace.want(plan_file(&file));
        if workspace.kind(&place)?.is_none() {
            return Ok(file);
        }
        clash += 1;
    }
}

fn language(new: &NewPlan) -> Result<&'static Language> {
    let code = new.language.unwrap_or("en");
    let language = LANGUAGES.iter().find(|language| language.code.eq_ignore_ascii_case(code));
    language
        .ok_or_else(|| usage(format!("there is no template in \"{code}\""), "There are en, de, es, zh, zht and ar."))
}

fn is_analytics(new: &NewPlan) -> Result<bool> {
    match new.template {
        None | Some("default") => Ok(false),
        Some("analytics") => Ok(true),
        Some(other) => Err(usage(format!("there is no template \"{other}\""), "There are default and analytics.")),
    }
}

/// Refuses unless this step can be given a sub-plan.
fn require_free_step(project: &Project, file: &str, id: &str) -> Result<()> {
    let plan = LightPlan::open(project, file)?;
    let position = plan.position(id).filter(|position| plan.unit == Unit::Step && !plan.steps[*position].is_finished());
    let position = position.ok_or_else(|| {
        refused(format!("{} is not a step plan with an open step {id}", plan.location.name), "See `status --json`.")
    })?;
    match plan.sub_plan(position)? {
        Some(other) => Err(refused(
            format!("step {id} has the sub-plan {} already", other.location.name),
            "Go on with it, or close it.",
        )),
        None => Ok(()),
    }
}
