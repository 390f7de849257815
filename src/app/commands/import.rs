use super::new::{self, AUTONOMOUS, FORCE, FORMAT, GATED, KEEP, LANG, ROOT};
use super::prelude::*;
use crate::base::markdown::{Document, InvalidUtf8, inline_code};
use crate::base::output;
use crate::base::text::{clip, one_line};
use crate::engine::handover::Handover;
use crate::engine::{Refusal, notes};
use crate::formats::import::Draft;
use crate::formats::{self, Format, locate};
use crate::model::{Edit, Finding, Turn};
use crate::world::boundary::EntryKind;

pub(super) const COMMAND: Command = Command {
    name: "import",
    forms: &["import <file or id> [--format <name>]"],
    about: "Make a plan, by default of three files, from any Markdown plan or an approved review; the source stays",
    flags: &[FORMAT, KEEP, FORCE, ROOT, LANG, AUTONOMOUS, GATED],
    effect: Effect::Creates,
    run,
    ..Command::READER
};

pub(super) const PROMOTE: Command = Command {
    name: "promote",
    forms: &["promote"],
    about: "Make an iterative plan from a light one that has outgrown its format; the light one stays",
    flags: &[KEEP, FORCE, PLAN],
    effect: Effect::Creates,
    run: promote,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let (word, format) = (call.word("the plan's file")?, new::format(call, formats::ANY_MARKDOWN)?);
    let project = Project::find(call.workspace)?;
    let mut file = call.workspace.resolve(word);
    if call.workspace.kind(&file)? != Some(EntryKind::File) {
        let work = open::read(locate::named(&project, word)?)?;
        file = match work.format().turn(&work.location)? {
            None => work.location.file.clone(),
            Some(Turn::Over(outcome)) if let Some(approved) = outcome.approved.clone() => {
                work.offer(Edit::Deselect)?;
                approved
            }
            Some(_) => {
                return Err(refused(
                    format!("the plan of {word} is not approved"),
                    format!("See {}.", render::command(&work, "review next")),
                ));
            }
        };
    }
    let source = call.workspace.decoded(&file, InvalidUtf8::Refuse)?.unwrap_or_default();
    convert(call, &project, format, &file, &source, &[], Handover::default())
}

fn promote(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let work = call.work()?;
    if work.can().stores_state || !work.can().changes_project {
        return Err(work.refuse(Refusal::Unsupported("a promotion")));
    }
    let (location, plan, findings) =
        (work.location.clone(), work.plan()?, work.format().notes(&work.location)?.findings);
    convert(call, &location.project, formats::DEFAULT, &location.file, &plan.document, &findings, Handover::of(work)?)
}

fn convert<'w>(
    call: &Call<'w>,
    project: &Project<'w>,
    format: &'static dyn Format,
    file: &str,
    source: &Document,
    findings: &[String],
    handover: Handover,
) -> Result<Reply> {
    // The new plan may be committed where the source is not.
    let source = Some(output::without_quotes(source.text()))
        .filter(|text| text != source.text())
        .map_or_else(|| source.clone(), Document::parse);
    let mut draft = Draft::read(&source, project.relative(file), format);
    let owner = locate::of_file(project, file)?;
    if draft.steps.is_empty() && owner.info().name != formats::ANY_MARKDOWN.info().name {
        draft.take_from(owner.format.read(&owner)?);
    }
    if draft.steps.is_empty() {
        return Err(refused(
            format!("{} has no steps to import", call.workspace.shown(file)),
            "List them under a `## Steps` heading.",
        ));
    } else if draft.goal.is_empty() {
        draft.goal = crate::base::path::split_name(file).0.into();
    }
    draft.files.extend(handover.uncommitted.iter().map(|file| inline_code(file)));
    let (steps, decisions) =
        (draft.steps.iter().map(|(step, _)| step.clone()).collect::<Vec<_>>(), draft.decisions.len());
    let (mut work, mut reply) = new::start(call, project, format, draft, Some(source))?;
    handover.give(&mut work, steps.iter())?;
    if !findings.is_empty() {
        let titles: Vec<String> =
            findings.iter().map(|text| clip(&one_line(text.split(": ").next().unwrap_or(text)), 60)).collect();
        let findings = titles.iter().zip(findings).map(|(title, text)| Finding { title, text, ..Finding::default() });
        notes::add_findings(&mut work, &findings.collect::<Vec<_>>())?;
        work.outcomes.clear();
    }
    say!(reply, "Imported {} step(s) and {decisions} decision(s). The source is unchanged.", steps.len());
    if work.can().stores_state && steps.iter().all(|step| step.is_finished()) {
        say!(reply, "Every step is finished, and approval needs an open one. If no work is left, `undo` this.");
    }
    render::conclude(work, reply)
}
