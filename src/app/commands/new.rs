use super::prelude::*;
use crate::base::markdown::{Document, inline_code};
use crate::engine::{approval, baseline, branch, forbidden_edits, record};
use crate::formats::import::Draft;
use crate::formats::shared::PlansFolder;
use crate::formats::{self, FORMATS, Format, NewPlan, locate};
use crate::knowledge::recall::unasked;
use crate::model::Edit;

pub(super) const KEEP: Flag = Flag { name: "keep", value: "", help: "Leave the active plan open beside the new one" };
pub(super) const FORCE: Flag = Flag { name: "force", value: "", help: "Abandon the active plan first" };
pub(super) const SCOPE: Flag =
    Flag { name: "scope", value: "<folder>", help: "In a monorepo, a part that the plan is about; may be repeated" };
pub(super) const FORMAT: Flag =
    Flag { name: "format", value: "<name>", help: "iterative; or the light phases (three files) or steps (one file)" };
const STEP: Flag = Flag { name: "step", value: "<title>", help: "A step or phase of a light plan; may be repeated" };
pub(super) const ROOT: Flag = Flag { name: "root", value: "", help: "Put a light plan in the project's root" };
const UNDER: Flag =
    Flag { name: "under", value: "<n>", help: "Make it a sub-plan of this step of the active step plan" };
const TEMPLATE: Flag = Flag { name: "template", value: "<name>", help: "For a three-file plan: default or analytics" };
pub(super) const LANG: Flag =
    Flag { name: "lang", value: "<code>", help: "For a three-file plan: en, de, es, zh, zht or ar" };
pub(super) const AUTONOMOUS: Flag =
    Flag { name: "autonomous", value: "", help: "For a three-file plan: it runs unattended, and so only as attested" };
pub(super) const GATED: Flag =
    Flag { name: "gated", value: "", help: "The same, and a host's stop gate may hold the agent to it" };

pub(super) const COMMAND: Command = Command {
    name: "new",
    forms: &["new \"<goal>\"", "new --format <name> \"<goal>\" [--step \"<title>\"]…"],
    about: "Start a plan",
    flags: &[KEEP, FORCE, SCOPE, FORMAT, STEP, ROOT, UNDER, TEMPLATE, LANG, AUTONOMOUS, GATED],
    effect: Effect::Creates,
    run,
    ..Command::READER
};

/// The options that only some formats take.
const PARTICULAR: [&Flag; 8] = [&SCOPE, &STEP, &ROOT, &UNDER, &TEMPLATE, &LANG, &AUTONOMOUS, &GATED];

fn run(call: &Call) -> Result<Reply> {
    let draft = Draft::new(&call.text("the goal")?, &call.values(&STEP).collect::<Vec<_>>());
    let with_sub_plans = FORMATS.iter().copied().find(|format| call.has(&UNDER) && takes(*format, &UNDER));
    let format = format(call, with_sub_plans.unwrap_or(formats::DEFAULT))?;
    let project = Project::find(call.workspace)?;
    let memory = unasked::for_goal(&project, &draft.goal)?;
    let (work, mut reply) = start(call, &project, format, draft, None)?;
    reply.text += &memory;
    render::conclude(work, reply)
}

fn takes(format: &dyn Format, flag: &Flag) -> bool {
    format.info().options.is_some_and(|options| options.contains(&flag.name))
}

pub(super) fn format(call: &Call, usual: &'static dyn Format) -> Result<&'static dyn Format> {
    let name = call.value(&FORMAT).unwrap_or(usual.info().name);
    let Some(format) = formats::named(name).filter(|format| format.info().options.is_some()) else {
        let names: Vec<&str> = FORMATS
            .iter()
            .map(|format| format.info())
            .filter(|info| info.options.is_some())
            .map(|info| info.name)
            .collect();
        return Err(
            call.misuse(&format!("there is no format \"{name}\" to make a plan in; there are {}", names.join(", ")))
        );
    };
    match PARTICULAR.iter().find(|flag| call.has(flag) && !takes(format, flag)) {
        Some(flag) => Err(call.misuse(&format!("--{} is not for the {} format", flag.name, format.info().name))),
        None => Ok(format),
    }
}

/// Makes the plan and selects it. An open plan that has no id simply stays open.
pub(super) fn start<'w>(
    call: &Call<'w>,
    project: &Project<'w>,
    format: &'static dyn Format,
    draft: Draft,
    source: Option<Document>,
) -> Result<(Work<'w>, Reply)> {
    crate::world::limits::require_few(draft.steps.len(), "steps", || "the new plan".into())?;
    let mut reply = match if call.has(&FORCE) { locate::active(project) } else { project.active() }? {
        Some(active) if call.has(&FORCE) => super::close::end(active, Some("a new plan began"))?,
        Some(active) if !call.has(&KEEP) => {
            let hint = format!(
                "Go on with `{}`, or add --keep to leave it open or --force to abandon it.",
                project.command("resume")
            );
            return Err(refused(format!("plans/{} is still open", active.name), hint));
        }
        _ => Reply::default(),
    };
    let parent = call.value(&UNDER).map(|step| Ok((call.open_work()?.location.file, step))).transpose()?;
    let created = format.create(
        project,
        &NewPlan {
            draft,
            source,
            in_root: call.has(&ROOT) && parent.is_none(),
            language: call.value(&LANG),
            template: call.value(&TEMPLATE),
            is_unattended: call.has(&AUTONOMOUS) || call.has(&GATED),
            is_gated: call.has(&GATED),
            parent,
        },
    )?;
    created.remarks.iter().for_each(|remark| reply.line(remark));
    let mut work = open::read(formats::Location::new(project, format, &created.file.unwrap_or_default()))?;
    record::forget(&mut work)?;

    let rules = crate::base::path::join(&project.root, ".gitignore");
    let has_new_rules = call.workspace.touched_files().iter().any(|(file, ..)| *file == rules);
    if work.can().stores_state {
        say!(reply, "Created {}/ in EXPLORE.", call.workspace.shown(&work.location.dir));
        reply.text.extend(
            has_new_rules.then_some(
                "Added rules for plans/ to .gitignore. That and plans/ANCHORS.md are the user's to commit.\n",
            ),
        );
        reply.line(render::rules_of(State::Explore));
    } else {
        say!(reply, "Created {}. Edit it as the task needs.", call.workspace.shown(&work.location.file));
        reply.text.extend(has_new_rules.then_some("Added its files to .gitignore, which is the user's to commit.\n"));
    }
    set_scope(call, &work)?;
    branch::note_current(&mut work)?;
    if work.plan()?.is_unattended {
        approval::vouch_for_checks(&mut work)?;
    }
    baseline::begin(&mut work)?;
    forbidden_edits::watch(&mut work)?;
    reply.data = json!({ "id": work.location.name, "path": project.relative(work.location.place()) });
    Ok((work, reply))
}

pub(super) fn set_scope(call: &Call, work: &Work) -> Result<()> {
    let folders = call.paths(&SCOPE, &work.project)?;
    if folders.is_empty() {
        return Ok(());
    }
    // A narrower scope can make stale evidence fresh.
    if work.iteration()? > 0 && work.plan()?.scope != folders {
        work.note(&format!(
            "the scope was changed to {}",
            folders.iter().map(|folder| inline_code(folder)).collect::<Vec<_>>().join(", ")
        ))?;
    }
    work.apply(Edit::SetScope(&folders), "a scope").map(drop)
}
