use super::prelude::*;
use crate::base::markdown::inline_code;
use crate::engine::{approval, baseline, brief, lifecycle, strays};
use crate::formats::import::Draft;
use crate::formats::iterative::state;
use crate::formats::light::Options;
use crate::formats::phases::language::LANGUAGES;
use crate::formats::phases::mode::Mode;
use crate::formats::shared::PlansFolder;
use crate::formats::{light, locate};
use crate::model::Format;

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
const TEMPLATE: Flag = Flag { name: "template", value: "<name>", help: "For phases: default or analytics" };
pub(super) const LANG: Flag = Flag { name: "lang", value: "<code>", help: "For phases: en, de, es, zh, zht or ar" };
pub(super) const AUTONOMOUS: Flag =
    Flag { name: "autonomous", value: "", help: "For phases: it runs unattended, and so only as attested" };
pub(super) const GATED: Flag =
    Flag { name: "gated", value: "", help: "The same, and a host's stop gate may hold the agent to it" };

pub(super) const COMMAND: Command = Command {
    name: "new",
    forms: &["new \"<goal>\"", "new --format phases|steps \"<goal>\" [--step \"<title>\"]…"],
    about: "Start a plan",
    flags: &[KEEP, FORCE, SCOPE, FORMAT, STEP, ROOT, UNDER, TEMPLATE, LANG, AUTONOMOUS, GATED],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let draft = Draft::new(&call.text("the goal")?, &call.values(&STEP).collect::<Vec<_>>());
    let format = format(call, if call.has(&UNDER) { Format::Steps } else { Format::Iterative })?;
    let project = Project::find(call.workspace)?;
    let memory = crate::knowledge::recall::unasked::for_goal(&project, &draft.goal)?;
    let mut work = start(call, project, format, &draft)?;
    work.reply.text += &memory.text;
    work.reply.stderr += &memory.stderr;
    work.conclude()
}

pub(super) fn format(call: &Call, usual: Format) -> Result<Format> {
    let name = call.value(&FORMAT).unwrap_or(usual.name());
    let format = [Format::Iterative, Format::Phases, Format::Steps]
        .into_iter()
        .find(|format| format.name().eq_ignore_ascii_case(name));
    let format = format
        .ok_or_else(|| call.misuse(&format!("there is no format \"{name}\"; there are iterative, phases and steps")))?;
    let foreign: &[&Flag] = match format {
        Format::Phases => &[&SCOPE, &UNDER],
        Format::Steps => &[&SCOPE, &TEMPLATE, &LANG, &AUTONOMOUS, &GATED],
        _ => &[&STEP, &ROOT, &UNDER, &TEMPLATE, &LANG, &AUTONOMOUS, &GATED],
    };
    match foreign.iter().find(|flag| call.has(flag)) {
        Some(flag) => Err(call.misuse(&format!("--{} is not for the {} format", flag.name, format.name()))),
        None => Ok(format),
    }
}

/// Makes the plan and selects it. An open light plan simply stays open.
pub(super) fn start<'w>(call: &Call<'w>, project: Project<'w>, format: Format, draft: &Draft) -> Result<Work<'w>> {
    crate::world::limits::require_few(draft.steps.len(), "steps", || "the new plan".into())?;
    let mut reply = Reply::default();
    match if call.has(&FORCE) { locate::active(&project) } else { project.active() }? {
        Some(active) if call.has(&FORCE) => {
            let mut old = super::close::open(project.clone(), active)?;
            old.model().close(&mut old, Some("a new plan began"))?;
            reply = old.reply;
        }
        Some(active) if !call.has(&KEEP) => {
            let hint = format!(
                "Go on with `{}`, or add --keep to leave it open or --force to abandon it.",
                project.command("resume")
            );
            return Err(refused(format!("plans/{} is still open", active.name), hint));
        }
        _ => {}
    }
    let plan = match format {
        Format::Iterative => lifecycle::create(&project, &draft.goal, &mut reply)?,
        _ => locate::of_file(&project, &create_light(call, &project, format, draft, &mut reply)?)?,
    };
    let mut work = Work::read(project, plan)?;
    work.reply = reply;
    let rules = crate::base::path::join(&work.project.root, ".gitignore");
    let has_new_rules = call.workspace.touched_files().iter().any(|(file, ..)| *file == rules);
    if work.is_iterative() {
        say!(work.reply, "Created {}/ in EXPLORE.", call.workspace.shown(&work.plan.dir));
        if has_new_rules {
            say!(
                work.reply,
                "Added rules for plans/ to .gitignore. That and plans/ANCHORS.md are the user's to commit."
            );
        }
        set_scope(call, &work)?;
        baseline::note_branch(&mut work)?;
        work.announce(State::Explore);
    } else {
        say!(work.reply, "Created {}. Edit it as the task needs.", call.workspace.shown(&work.plan.file));
        if has_new_rules {
            say!(work.reply, "Added its files to .gitignore, which is the user's to commit.");
        }
        work.forget()?;
        if work.light()?.mode()?.unattended {
            approval::vouch_for_checks(&mut work)?;
        }
        baseline::begin(&mut work)?;
    }
    strays::watch(&mut work)?;
    if call.workspace.json.get() {
        work.reply.data = json!({ "id": work.plan.name, "path": brief::path(&work) });
    }
    Ok(work)
}

fn create_light(call: &Call, project: &Project, format: Format, draft: &Draft, reply: &mut Reply) -> Result<String> {
    let code = call.value(&LANG).unwrap_or("en");
    let language = LANGUAGES.iter().find(|language| language.code.eq_ignore_ascii_case(code));
    let language = language.ok_or_else(|| {
        call.misuse(&format!("there is no template in \"{code}\"; there are en, de, es, zh, zht and ar"))
    })?;
    let analytics = match call.value(&TEMPLATE) {
        None | Some("default") => false,
        Some("analytics") => true,
        Some(other) => {
            return Err(call.misuse(&format!("there is no template \"{other}\"; there are default and analytics")));
        }
    };
    let parent = call.value(&UNDER).map(|_| call.open_work()?.light()).transpose()?;
    let parent = parent.as_ref().zip(call.value(&UNDER));
    if let Some((plan, id)) = parent {
        let position =
            plan.position(id).filter(|position| plan.format == Format::Steps && !plan.steps[*position].is_finished());
        let position = position.ok_or_else(|| {
            refused(format!("{} is not a step plan with an open step {id}", plan.name), "See `status --json`.")
        })?;
        if let Some(other) = plan.sub_plan(position)? {
            return Err(refused(
                format!("step {id} has the sub-plan {} already", other.name),
                "Go on with it, or close it.",
            ));
        }
    }
    let mode =
        Mode { unattended: call.has(&AUTONOMOUS) || call.has(&GATED), gated: call.has(&GATED), guard_off: false };
    let options = Options { format, root: call.has(&ROOT) && parent.is_none(), language, analytics, mode, parent };
    Ok(light::create(project, draft, &options, reply)?.file)
}

pub(super) fn set_scope(call: &Call, work: &Work) -> Result<()> {
    let folders: Vec<String> = call.paths(&SCOPE, &work.project)?.iter().map(|folder| inline_code(folder)).collect();
    if folders.is_empty() {
        return Ok(());
    }
    let scope = folders.join(", ");
    // A narrower scope can make stale evidence fresh.
    if work.iteration()? > 0 && work.state_file()?.setting(state::SCOPE) != Some(&scope) {
        work.note(&format!("the scope was changed to {scope}"))?;
    }
    work.edit_state(|file, edit| file.set_setting(edit, state::SCOPE, &scope))
}
