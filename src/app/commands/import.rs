use super::new::{self, AUTONOMOUS, FORCE, FORMAT, GATED, KEEP, LANG, ROOT};
use super::prelude::*;
use crate::base::markdown::{Document, Strays, inline_code};
use crate::engine::handover::Handover;
use crate::engine::{import, quoting};
use crate::formats::import::Draft;
use crate::formats::locate;
use crate::model::Format;
use crate::world::boundary::EntryKind;

pub(super) const COMMAND: Command = Command {
    name: "import",
    forms: &["import <file or id> [--format <name>]"],
    about: "Make a plan, by default of phases, from any Markdown plan or an approved review; the source stays",
    flags: &[FORMAT, KEEP, FORCE, ROOT, LANG, AUTONOMOUS, GATED],
    writes: true,
    run,
};

pub(super) const PROMOTE: Command = Command {
    name: "promote",
    forms: &["promote"],
    about: "Make an iterative plan from a light one that has outgrown its format; the light one stays",
    flags: &[KEEP, FORCE, PLAN],
    writes: true,
    run: promote,
};

fn run(call: &Call) -> Result<Reply> {
    let (word, format) = (call.word("the plan's file")?, new::format(call, Format::Phases)?);
    let project = Project::find(call.workspace)?;
    let mut file = call.workspace.resolve(word);
    if call.workspace.kind(&file)? != Some(EntryKind::File) {
        let work = Work::read(project.clone(), locate::named(&project, word)?)?;
        file = work.plan.file.clone();
        if work.plan.format == Format::Review {
            let review = work.review()?;
            let unapproved = || {
                refused(format!("the plan of {word} is not approved"), format!("See {}.", work.command("review next")))
            };
            file = review.approved_plan()?.ok_or_else(unapproved)?;
            review.deselect()?;
        }
    }
    let source = call.workspace.decoded(&file, Strays::None)?.unwrap_or_else(|| Document::parse(Vec::new()));
    convert(call, project, format, &file, &source, &[], Handover::default())
}

fn promote(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let work = call.work()?;
    let plan = work.light()?;
    let (findings, handover) = (plan.findings()?, Handover::of(work)?);
    convert(call, plan.project.clone(), Format::Iterative, &plan.file, &plan.document, &findings, handover)
}

fn convert<'w>(
    call: &Call<'w>,
    project: Project<'w>,
    format: Format,
    file: &str,
    source: &Document,
    findings: &[String],
    handover: Handover,
) -> Result<Reply> {
    // The new plan may be committed where the source is not.
    let unquoted = Some(quoting::removed_from(source.text())).filter(|text| text != source.text()).map(Document::parse);
    let source = unquoted.as_ref().unwrap_or(source);
    let mut draft = Draft::read(source, project.relative(file), format);
    if draft.steps.is_empty() {
        return Err(refused(
            format!("{} has no steps to import", call.workspace.shown(file)),
            "List them under a `## Steps` heading.",
        ));
    }
    if draft.goal.is_empty() {
        draft.goal = crate::base::path::split_name(file).0.into();
    }
    draft.files.extend(handover.uncommitted.iter().map(|file| inline_code(file)));
    let mut work = new::start(call, project, format, &draft)?;
    handover.give(&mut work, draft.steps.iter().map(|(step, _)| step))?;
    if format == Format::Iterative {
        import::fill(&mut work, &draft, source, findings)?;
    }
    say!(
        work.reply,
        "Imported {} step(s) and {} decision(s). The source is unchanged.",
        draft.steps.len(),
        draft.decisions.len()
    );
    if format != Format::Iterative && !draft.criteria.is_empty() {
        say!(work.reply, "This format does not verify criteria. For that, `promote` it before you start.");
    } else if format == Format::Iterative && draft.steps.iter().all(|(step, _)| step.is_finished()) {
        say!(work.reply, "Every step is finished, and approval needs an open one. If no work is left, `undo` this.");
    }
    work.conclude()
}
