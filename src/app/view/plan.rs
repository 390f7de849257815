//! One plan as the page shows it: what all formats share, then what its own format adds.

use std::collections::BTreeMap;

use bstr::ByteSlice;

use super::model::{Edge, PlanView, StepView};
use super::{Show, files, iterative, light, need, rounds, versions};
use crate::base::text::{clip, one_line};
use crate::engine::{Work, comments};
use crate::model::{Format, State, Step};
use crate::world::error::{Result, tolerate};

pub fn of(work: &Work, show: Show) -> Result<PlanView> {
    let model = work.model();
    let files = files::names(work)?;
    let (state, text) = (tolerate(model.state(work))?.ok(), versions::text(work)?);
    let (steps, comments) = (work.steps()?, comments::load(work)?);
    let iteration = if work.is_iterative() { work.iteration()? } else { 0 };
    for step in &steps {
        local_names(step, iteration)
            .iter()
            .for_each(|name| work.project.workspace.want(crate::world::workspace::plan_file(&work.local(name))));
    }
    work.project.workspace.ready()?;
    let mut view = PlanView {
        id: work.plan.name.clone(),
        format: work.plan.format,
        title: title(work)?,
        state: state.unwrap_or(State::Unknown).name().into(),
        closed: state == Some(State::Close),
        iteration,
        need: Default::default(),
        version: versions::version(&text),
        approval: Default::default(),
        text: show.block(&text),
        states: Vec::new(),
        edges: Vec::new(),
        steps: steps.into_iter().map(|step| step_view(work, step, iteration, show)).collect::<Result<_>>()?,
        criteria: Vec::new(),
        findings: Vec::new(),
        corrections: Vec::new(),
        decisions: Vec::new(),
        timeline: Vec::new(),
        run: super::run::progress(work)?,
        comparisons: Vec::new(),
        comments,
        files,
    };
    match work.plan.format {
        Format::Iterative => iterative::fill(work, &mut view, show)?,
        Format::Phases | Format::Steps => light::fill(work, &mut view, show)?,
        Format::Review => rounds::fill(work, &mut view, show)?,
    }
    if !work.is_iterative() {
        straight_path(&mut view);
    }
    view.need = need::of(work, &view, show)?;
    Ok(view)
}

impl PlanView {
    /// Where each id is among the steps.
    pub(super) fn step_positions(&self) -> BTreeMap<String, usize> {
        let mut positions = BTreeMap::new();
        positions.extend(self.steps.iter().enumerate().rev().map(|(position, own)| (own.step.id.clone(), position)));
        positions
    }
}

pub(super) fn title(work: &Work) -> Result<String> {
    let goal = work.view().goal(work)?.filter(|goal| goal != "?");
    Ok(clip(&one_line(goal.as_deref().unwrap_or(&work.plan.name)), 200))
}

/// Its diff, and the output of its check.
fn local_names(step: &Step, iteration: u32) -> [String; 2] {
    let id = step.id.replace(['/', '\\'], "-");
    [format!("diffs/iter-{}-step-{id}.diff", iteration.max(1)), crate::engine::check::log_name(&format!("step {id}"))]
}

/// A file that the engine keeps about the plan. One that is lost or unreadable is an extra, and is left out.
pub(super) fn local_text(work: &Work, name: &str, is_shown: bool) -> Result<String> {
    let bytes = if is_shown { tolerate(work.project.workspace.bytes(&work.local(name)))?.ok().flatten() } else { None };
    Ok(bytes.map(|bytes| bytes.to_str_lossy().into_owned()).unwrap_or_default())
}

fn step_view(work: &Work, step: Step, iteration: u32, show: Show) -> Result<StepView> {
    let [diff, log] = local_names(&step, iteration);
    // What is on record under a pending step's number is of an earlier plan.
    let is_begun = step.status != crate::model::Status::Pending;
    Ok(StepView {
        title: show.inline(&step.title),
        body: Default::default(),
        proof: show.inline(work.proof(&step.id).filter(|_| step.is_finished()).unwrap_or_default()),
        attempts: Vec::new(),
        changes: Vec::new(),
        diff: show.diff(&local_text(work, &diff, show.diffs && is_begun)?),
        output: local_text(work, &log, show.output && is_begun)?,
        step,
    })
}

/// For the formats whose state follows from their steps.
fn straight_path(view: &mut PlanView) {
    let is_review = view.format == Format::Review;
    let states = [State::Plan, State::Execute, State::Reflect, State::Close].into_iter();
    view.states = states.filter(|state| !is_review || *state != State::Execute).map(State::name).collect();
    let reached = view.states.iter().position(|state| *state == view.state).unwrap_or(0);
    let was_finished = !view.closed || view.steps.iter().all(|view| view.step.is_finished());
    let edge = |(position, pair): (usize, &[&'static str])| Edge {
        from: pair[0],
        to: pair[1],
        taken: usize::from(position < reached && was_finished),
    };
    view.edges = view.states.windows(2).enumerate().map(edge).collect();
}
