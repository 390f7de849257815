//! What an iterative plan adds to the page.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{ApprovalView, Card, CriterionView, Edge, PlanView};
use super::plan::local_text;
use super::versions::{self, Version};
use super::{Show, files, timeline};
use crate::base::markdown::{Document, inline_code, links};
use crate::base::text::{backticked, some_of};
use crate::engine::evidence::{Criterion, Method};
use crate::engine::{Work, approval, check, contracts, evidence, readiness};
use crate::formats::iterative::state::StateFile;
use crate::formats::iterative::{DECISIONS, FINDINGS, FINDINGS_DIR, VERIFICATION, decisions, findings, verification};
use crate::model::State;
use crate::world::error::{Result, tolerate};

pub fn fill(work: &Work, view: &mut PlanView, show: Show) -> Result<()> {
    let file = work.state_file()?;
    view.approval = approval_view(work, file.state(), show)?;
    view.states = State::ALL.map(State::name).into();
    view.edges = edges(&file);
    let approved = approved_versions(work, &file)?;
    versions::compare_with_seen(work, view, approved, show)?;
    view.criteria = criteria(work, view, show)?;
    add_findings(work, view, show)?;
    view.decisions =
        files::read(work, &view.files, DECISIONS)?.map(|log| decision_cards(&log, show)).unwrap_or_default();
    timeline::fill(work, view, &file, show)
}

fn approval_view(work: &Work, state: Option<State>, show: Show) -> Result<ApprovalView> {
    // In PLAN, an approval on record is of the iteration before.
    let holds = state.is_some_and(State::is_late) && approval::of(work)?.obstacle().is_none();
    if holds || !matches!(state, Some(State::Plan | State::Execute | State::Reflect)) {
        return Ok(ApprovalView { holds, ..Default::default() });
    }
    let mut gaps = readiness::gaps_in_plan(work)?;
    let iteration = work.iteration()? + u32::from(state == Some(State::Plan));
    gaps.extend(readiness::missing_decision(work, iteration)?.map(|(why, _)| format!("the agent has yet to {why}")));
    Ok(ApprovalView { holds, possible: gaps.is_empty(), gaps: gaps.iter().map(|gap| show.inline(gap)).collect() })
}

/// The legal moves, and any other that was made. A plan can be abandoned from anywhere, which would only be clutter.
fn edges(file: &StateFile) -> Vec<Edge> {
    let moves = file.transitions();
    let pairs = State::ALL.into_iter().flat_map(|from| State::ALL.map(|to| (from, to))).filter(|(from, to)| from != to);
    let edge = |(from, to): (State, State)| {
        let taken = moves.iter().filter(|made| made.is(from, to)).count();
        let is_usual = from.can_move_to(to) && (to != State::Close || from == State::Reflect);
        (is_usual || taken > 0).then_some(Edge { from: from.name(), to: to.name(), taken })
    };
    pairs.filter_map(edge).collect()
}

fn approved_versions(work: &Work, file: &StateFile) -> Result<Vec<Version>> {
    let mut versions = Vec::new();
    let copy_of = |line: &str| approval::version_file(line.split(' ').next().unwrap_or_default());
    file.logged(approval::APPROVED).iter().for_each(|line| work.plan.want(&[&copy_of(line)]));
    for line in file.logged(approval::APPROVED) {
        let copy = tolerate(work.plan.read(&copy_of(line)))?;
        let name = format!("approved version {}", versions.len() + 1);
        let time = timeline::time_in(line).into();
        versions.extend(copy.ok().flatten().map(|copy| Version { time, name, text: copy.text().into() }));
    }
    Ok(versions)
}

fn criteria(work: &Work, view: &PlanView, show: Show) -> Result<Vec<CriterionView>> {
    // Later work does not make a closed plan's evidence stale.
    let criteria = evidence::compared(work, !work.detached && !view.closed)?;
    let written = files::read(work, &view.files, VERIFICATION)?;
    let rows = written.as_ref().map(verification::criteria).unwrap_or_default();
    let mut by_text = BTreeMap::new();
    by_text.extend(rows.iter().rev().map(|row| (row.criterion, row)));
    let one = |criterion: Criterion| {
        let mut shown = CriterionView {
            number: criterion.number,
            text: show.inline(&criterion.text),
            result: criterion.result(),
            ..Default::default()
        };
        let Some(evidence) = &criterion.evidence else {
            let row = by_text.get(criterion.text.as_str()).copied().or(rows.get(criterion.number - 1));
            if let Some(row) = row.filter(|row| row.says("PASS") || row.says("FAIL")) {
                shown.result = if row.says("PASS") { "CLAIMED" } else { "FAIL" };
                shown.how = show.inline(if show.output { row.evidence } else { row.method });
                shown.caveat = "verification.md says so, but this machine has no record of the check.".into();
            }
            return Ok(shown);
        };
        shown.method = ["run", "observed", "waived"][evidence.method as usize];
        (shown.time, shown.flaky) = (evidence.time.clone(), evidence.flaky);
        shown.how = show.inline(&evidence.how);
        if evidence.method == Method::Run {
            shown.how = show.inline(&format!("{}: {}", inline_code(&evidence.how), evidence.ending));
            shown.output = local_text(work, &check::log_name(&evidence::subject(&[criterion.number])), show.output)?;
        }
        if !criterion.changed.is_empty() {
            shown.caveat = format!("Changed since: {}.", some_of(&criterion.changed));
        } else if work.detached && !view.closed {
            shown.caveat = "Whether files have changed since is not known here; `plankeep view` tells.".into();
        }
        Ok(shown)
    };
    // Each is tried before any stops, so that their outputs are asked for together.
    criteria.into_iter().map(one).collect::<Vec<_>>().into_iter().collect()
}

fn add_findings(work: &Work, view: &mut PlanView, show: Show) -> Result<()> {
    let Some(index) = files::read(work, &view.files, FINDINGS)? else { return Ok(()) };
    view.corrections = contracts::bullets(&index, findings::CORRECTIONS).iter().map(|text| show.inline(text)).collect();
    let constraints = contracts::bullets(&index, findings::CONSTRAINTS);
    if !constraints.is_empty() {
        let body = show.block(&format!("- {}", constraints.join("\n- ")));
        view.findings.push(Card {
            id: "constraints".into(),
            title: show.inline("Constraints"),
            body,
            ..Card::default()
        });
    }
    let mut unlisted = BTreeSet::new();
    unlisted.extend(work.plan.markdown_in(FINDINGS_DIR)?.iter().map(|name| format!("{FINDINGS_DIR}/{name}")));
    let mut own = BTreeSet::new();
    own.extend(view.files.iter().cloned());
    let mut entries = Vec::new();
    for line in findings::indexed(&index) {
        let link = links(line.text).into_iter().next();
        let file = link.as_ref().and_then(|link| findings::linked_file(&link.target)).unwrap_or_default();
        unlisted.remove(&file);
        entries.push((contracts::without_link(&line), link.map(|link| link.label), file));
    }
    // Reviews and sweeps are not in the index.
    entries.extend(unlisted.into_iter().map(|file| (crate::base::path::split_name(&file).0.into(), None, file)));
    for ((line, label, file), number) in entries.into_iter().zip(1..) {
        let detail = files::read_if(work, &file, |name| own.contains(name))?.map(|detail| said_once(&detail));
        let title = label.filter(|_| detail.is_some()).unwrap_or(line);
        let (id, body) = (number.to_string(), show.block(&detail.unwrap_or_default()));
        view.findings.push(Card { title: show.inline(&format!("{id}. {title}")), id, body, ..Card::default() });
    }
    Ok(())
}

/// A finding's file without its title, and without the sections that `finding` only pads it with.
fn said_once(detail: &Document) -> String {
    let sections: Vec<_> = detail.sections().filter(|section| section.heading.level == 2).collect();
    let Some(first) = sections.first() else { return detail.visible().into() };
    let opening = detail.lines_in(0..first.heading.line.index).filter(|line| !line.text.starts_with("# "));
    let mut text: String = opening.flat_map(|line| [line.text, "\n"]).collect();
    for (position, section) in sections.iter().enumerate() {
        let (body, is_repeat) = (section.body(), position > 0 && section.body() == first.body());
        if position == 0 && section.heading.is("Summary") {
            text += &format!("\n{body}\n");
        } else if !is_repeat && !["", "None noted."].contains(&body) {
            text += &format!("\n## {}\n{body}\n", section.heading.title);
        }
    }
    text
}

fn decision_cards(log: &Document, show: Show) -> Vec<Card> {
    let card = |entry: decisions::Entry| {
        let (choice, refs) = (entry.field("Decision").unwrap_or_default(), entry.anchor_refs().unwrap_or_default());
        let shown_apart =
            ["Decision", decisions::ANCHOR_REFS].map(|label| entry.field_line(label).map(|(line, _)| line.index));
        let rest = entry.section.lines().filter(|line| !shown_apart.contains(&Some(line.index)));
        Card {
            id: entry.id.as_str().into(),
            title: show.inline(&format!("{} {choice}", entry.id.as_str())),
            tags: [entry.phase, entry.date].into_iter().filter(|tag| *tag != "-").map(String::from).collect(),
            body: show.block(&rest.flat_map(|line| [line.text, "\n"]).collect::<String>()),
            anchors: backticked(&refs).map(String::from).collect(),
        }
    };
    decisions::entries(log).into_iter().map(card).collect()
}
