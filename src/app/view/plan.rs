//! One plan as the page shows it.

use std::collections::BTreeMap;

use bstr::ByteSlice;

use super::model::{ApprovalView, Edge, FileEdit, PlanView, StepView};
use super::{Show, evidence, files, need, timeline, versions};
use crate::app::render;
use crate::base::text::{clip, one_line};
use crate::engine::{ApprovalGap, Work, approval, comments, completion};
use crate::formats::{Depth, Page, PageReader};
use crate::model::{Approval, Event, Fact, State, Status, Step};
use crate::world::error::{Result, tolerate};

/// Of one step. A generated change can have thousands.
const EDITS_SHOWN: usize = 200;

pub fn of(work: &Work, show: Show) -> Result<PlanView> {
    work.format().prefetch(&work.location, Depth::Notes);
    let (files, plan, state) = (files::names(work)?, work.plan()?, work.state_or_unknown()?);
    let own = files.iter().collect();
    let reader = PageReader { read: &|name| files::read(work, &own, name), censor: &|text| show.plain(text) };
    let page = work.format().page(&work.location, &reader)?;
    // The record alone will do where a file that tells of the past cannot be read.
    let history = tolerate(work.history())?.or_else(|_| work.events().map(|events| events.to_vec()))?;
    let corrections = tolerate(work.format().notes(&work.location))?.unwrap_or_default().corrections;
    let (comments, approval) = (comments::load(work)?, approval_view(work, state, show)?);
    let (states, edges) = diagram(work, state, &history)?;
    let mut view = PlanView {
        id: work.location.name.clone(),
        format: work.location.info().name,
        kind: work.location.info().title,
        title: title(work)?,
        state: state.name().into(),
        closed: state == State::Close,
        iteration: plan.counts.map_or(0, |counts| counts.iteration()),
        need: Default::default(),
        version: versions::version(plan.document.text()),
        text: show.block(plan.document.text()),
        states,
        edges,
        steps: steps(work, state, &page, &history, show)?,
        criteria: evidence::criteria(work, &page.claims, show)?,
        findings: page.findings.into_iter().map(|card| show.card(card)).collect(),
        corrections: corrections.iter().map(|text| show.inline(text)).collect(),
        decisions: page.decisions.into_iter().map(|card| show.card(card)).collect(),
        timeline: history.iter().filter_map(|event| timeline::happening(work, event, show)).collect(),
        run: super::run::progress(work)?,
        comparisons: versions::comparisons(work, page.versions, &comments, approval.holds, show)?,
        approval,
        comments,
        files: files.clone(),
    };
    view.need = need::of(work, &view, show)?;
    Ok(view)
}

pub(super) fn title(work: &Work) -> Result<String> {
    Ok(clip(&one_line(work.plan()?.goal.as_ref().unwrap_or(&work.location.name)), 200))
}

/// A file that the engine keeps about the plan. One that is lost or unreadable is an extra, and is left out.
pub(super) fn local_text(work: &Work, name: &str, is_shown: bool) -> Result<String> {
    // The name may come from a record that was not written here.
    let is_inside = !name.is_empty() && !name.contains("..") && !name.contains('\\');
    let bytes = if is_shown && is_inside {
        tolerate(work.project.workspace.bytes(&work.local(name)))?.ok().flatten()
    } else {
        None
    };
    Ok(bytes.map(|bytes| bytes.to_str_lossy().into_owned()).unwrap_or_default())
}

fn approval_view(work: &Work, state: State, show: Show) -> Result<ApprovalView> {
    let (stores_state, is_given) = (work.can().stores_state, approval::standing(work)? == Approval::Holds);
    // Before EXECUTE, an approval on record is of the iteration before.
    let holds = is_given && (state.is_late() || !stores_state);
    if holds
        || !matches!(state, State::Plan | State::Execute | State::Reflect)
        || work.plan()?.document.is_blank() && !stores_state
    {
        return Ok(ApprovalView { holds, ..Default::default() });
    }
    let gap = |gap| match gap {
        ApprovalGap::InPlan(text) => text,
        ApprovalGap::Decision(missing) => format!("the agent has yet to {}", render::next::decision(missing).0),
        ApprovalGap::Findings => "it rests on fewer than three findings".into(),
    };
    let gaps: Vec<_> = approval::gaps(work)?.into_iter().map(|it| show.inline(&gap(it))).collect();
    Ok(ApprovalView { holds, possible: gaps.is_empty(), gaps })
}

fn steps(work: &Work, state: State, page: &Page, history: &[Event], show: Show) -> Result<Vec<StepView>> {
    // Before an approval, the steps on the page are those of the iteration to come.
    let iteration = if state == State::Plan { approval::iteration(work)? } else { work.iteration()? };
    let mut by_step: BTreeMap<&str, Vec<&Event>> = BTreeMap::new();
    for event in history.iter().filter(|event| event.iteration == iteration) {
        by_step.entry(event.step.as_deref().unwrap_or_default()).or_default().push(event);
    }
    let proofs = work.proofs()?;
    let one = |(position, step): (usize, Step)| {
        let events = by_step.get(step.id.as_str()).map_or(&[][..], Vec::as_slice);
        let (mut changes, mut attempts, mut log) = (Vec::new(), Vec::new(), None);
        for event in events {
            match &event.fact {
                Fact::Changed { files, .. } => {
                    changes.extend(files.iter().take(EDITS_SHOWN.saturating_sub(changes.len())).map(|file| FileEdit {
                        commit: file.commit.clone().unwrap_or("uncommitted".into()),
                        path: file.path.clone(),
                        operation: file.operation.spelled(&file.path),
                    }))
                }
                Fact::Failed { .. } | Fact::Fixed { .. } => attempts.extend(timeline::happening(work, event, show)),
                Fact::Checked { log: file, .. } => log = Some(file),
                _ => {}
            }
        }
        // A diff under a pending step's number is of work that was taken back, or of an earlier plan.
        let has_diff = show.diffs && step.status != Status::Pending;
        let diff = local_text(work, &completion::diff_file(iteration, &step.id), has_diff);
        let output = log.map(|file| local_text(work, file, show.output)).transpose();
        Ok(StepView {
            title: show.inline(&step.title),
            body: page.step_texts.get(position).map(|text| show.block(text)).unwrap_or_default(),
            proof: show.inline(&proofs.get(&step.id).map(ToString::to_string).unwrap_or_default()),
            attempts,
            changes,
            diff: show.diff(&diff?),
            output: output?.unwrap_or_default(),
            step,
        })
    };
    // Each is tried before any stops, so that their files are asked for together.
    work.steps()?.into_iter().enumerate().map(one).collect::<Vec<_>>().into_iter().collect()
}

/// The states, and the moves between them with how often each was made.
fn diagram(work: &Work, state: State, history: &[Event]) -> Result<(Vec<&'static str>, Vec<Edge>)> {
    let edge = |from: State, to: State, taken| Edge { from: from.name(), to: to.name(), taken };
    if !work.can().stores_state {
        let mut states = vec![State::Plan, State::Execute, State::Reflect, State::Close];
        states.retain(|state| work.can().changes_project || *state != State::Execute);
        let was_abandoned = state == State::Close && !work.plan()?.is_finished();
        let reached = states.iter().position(|other| *other == state && !was_abandoned).unwrap_or(0);
        let edges = states
            .windows(2)
            .enumerate()
            .map(|(position, pair)| edge(pair[0], pair[1], usize::from(position < reached)));
        return Ok((states.iter().map(|state| state.name()).collect(), edges.collect()));
    }
    let pairs = State::ALL.into_iter().flat_map(|from| State::ALL.map(|to| (from, to))).filter(|(from, to)| from != to);
    let edges = pairs.filter_map(|pair| {
        let taken = history
            .iter()
            .filter(|event| matches!(event.fact, Fact::Moved { from, to, .. } if (from, to) == pair))
            .count();
        // A plan can be abandoned from anywhere, which would only be clutter.
        let is_usual = pair.0.can_move_to(pair.1) && (pair.1 != State::Close || pair.0 == State::Reflect);
        (is_usual || taken > 0).then(|| edge(pair.0, pair.1, taken))
    });
    Ok((State::ALL.map(State::name).into(), edges.collect()))
}
