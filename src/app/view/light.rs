//! What a three-file plan or a step plan adds to the page.

use bstr::ByteSlice;
use serde_json::Value;

use super::model::{ApprovalView, Card, HappeningKind as Kind, PlanView};
use super::versions::{self, Version};
use super::{Show, files};
use crate::base::markdown::Section;
use crate::base::text::sort_by_text;
use crate::engine::Work;
use crate::formats::light::{Approval, LightPlan};
use crate::formats::phases::entries::listed;
use crate::formats::phases::language::Part;
use crate::formats::phases::{FINDINGS, Shape, language};
use crate::formats::steps;
use crate::world::error::Result;

pub fn fill(work: &Work, view: &mut PlanView, show: Show) -> Result<()> {
    let plan = work.light()?;
    let holds = plan.approval()? == Approval::Holds;
    view.approval = ApprovalView { holds, possible: !holds && !view.closed, gaps: Vec::new() };
    let attested = plan.attested_text()?.filter(|_| !holds);
    let approved = attested.map(|old| Version {
        time: String::new(),
        name: "the approved version".into(),
        text: old.text().into(),
    });
    versions::compare_with_seen(work, view, approved.into_iter().collect(), show)?;

    for (own, phase) in view.steps.iter_mut().zip(&plan.phases).filter(|(_, phase)| phase.shape != Shape::Row) {
        let under = plan.document.lines_in(phase.lines.start + 1..phase.lines.end);
        own.body = show.block(&under.flat_map(|line| [line.text, "\n"]).collect::<String>());
    }
    // Output is taken out before an entry is split, which would hide where it begins.
    let entries = |section: Option<Section>| -> Vec<String> {
        section.iter().flat_map(listed).map(|text| show.plain(&text)).collect()
    };
    let card = |(text, number): (String, usize)| {
        let (title, rest) = text.split_once(" — ").unwrap_or((&text, ""));
        Card { id: number.to_string(), title: show.inline(title), body: show.block(rest), ..Card::default() }
    };
    let decisions = language::sections(&plan.document, Part::Decisions);
    view.decisions = decisions.into_iter().map(Some).flat_map(entries).zip(1..).map(card).collect();
    let notes = entries(plan.document.section(steps::NOTES));
    view.findings = match files::read(work, &view.files, FINDINGS)? {
        Some(findings) => super::project::section_cards(&findings, "", show),
        None => notes.iter().cloned().zip(1..).map(card).collect(),
    };

    add_ledgers(&plan, view, show)?;
    // Without a ledger there are no times, and the plan tells only what was finished and what went wrong.
    if view.timeline.is_empty() {
        let positions = view.step_positions();
        for (id, text) in notes.iter().filter_map(|note| failed_try(note)) {
            if let Some(position) = positions.get(id) {
                view.steps[*position].attempts.push(show.happening(
                    Kind::DeadEnd,
                    &format!("Step {id}: failed"),
                    text,
                    "",
                ));
            }
        }
        for own in &view.steps {
            view.timeline.extend(own.attempts.iter().cloned());
            let finished = format!("Step {}: finished", own.step.id);
            view.timeline
                .extend(own.step.is_finished().then(|| show.happening(Kind::Done, &finished, &own.step.title, "")));
        }
        let errors = entries(language::section(&plan.document, Part::Errors));
        view.timeline.extend(errors.iter().map(|text| show.happening(Kind::DeadEnd, "Error", text, "")));
    }
    Ok(())
}

/// The step and the text of a note `Step 2, attempt 1: text`.
fn failed_try(note: &str) -> Option<(&str, &str)> {
    let (lead, rest) = note.split_once(", attempt ")?;
    Some((lead.rsplit_once("Step ")?.1, rest.split_once(": ")?.1))
}

fn add_ledgers(plan: &LightPlan, view: &mut PlanView, show: Show) -> Result<()> {
    let (workspace, positions) = (plan.project.workspace, view.step_positions());
    for name in plan.ledgers()? {
        let ledger = workspace.bytes(&plan.beside(&name))?.unwrap_or_default();
        for entry in ledger.lines().filter_map(|line| serde_json::from_slice::<Value>(line).ok()) {
            let [event, phase, summary, time] =
                ["event", "phase", "summary", "ts"].map(|key| entry[key].as_str().unwrap_or_default());
            let (kind, word) = match event {
                "phase_complete" => (Kind::Done, "Done"),
                "error" => (Kind::DeadEnd, "Failed"),
                "attest" => (Kind::Approval, "Approved"),
                "progress" => (Kind::Move, "Progress"),
                _ => (Kind::Note, "Note"),
            };
            let title =
                if phase.is_empty() { word.into() } else { format!("Phase {phase}: {}", word.to_ascii_lowercase()) };
            let happening = show.happening(kind, &title, summary, time);
            if let Some(position) = positions.get(phase).filter(|_| kind == Kind::DeadEnd) {
                view.steps[*position].attempts.push(happening.clone());
            }
            view.timeline.push(happening);
        }
    }
    sort_by_text(&mut view.timeline, |happening| happening.time.clone());
    Ok(())
}
