//! Points to roll back to.

use std::collections::BTreeSet;

use super::record::Checkpoint;
use super::{Outcome, Risk, Work, baseline, copies};
use crate::base::text::split_number;
use crate::knowledge::radius::is_shared;
use crate::model::{self, Edit, Fact, State, Step};
use crate::world::error::Result;

/// A step that names this many files gets a checkpoint first.
const MANY_FILES: usize = 3;

pub struct Listed {
    pub name: String,
    pub why: String,
    pub head: Option<String>,
}

/// Each checkpoint that the record or the plan's files tell of, oldest first.
pub fn all(work: &Work) -> Result<Vec<Listed>> {
    let events = model::merged(&work.events()?, work.format().checkpoints(&work.location)?);
    let listed = |fact| match fact {
        Fact::Checkpoint { name, why, head } => Some(Listed { name, why, head }),
        _ => None,
    };
    let mut all: Vec<Listed> = events.into_iter().filter_map(|event| listed(event.fact)).collect();
    all.sort_by_key(|checkpoint| number(&checkpoint.name));
    Ok(all)
}

/// Of `cp-002-iter1`, `cp-002` or `2`.
pub fn number(name: &str) -> Option<u32> {
    split_number(name.trim_start_matches("cp-")).map(|(number, _)| number)
}

/// Gives its name.
pub fn take(work: &mut Work, why: &str) -> Result<String> {
    let known = all(work)?;
    let names = known.iter().map(|it| &it.name).chain(work.record.checkpoints.iter().map(|it| &it.name));
    let next = names.filter_map(|name| number(name)).max().map_or(0, |last| last.saturating_add(1));
    let (iteration, tree) = (work.iteration()?, baseline::tree_for_baseline(work)?);
    let name = format!("cp-{next:03}-iter{iteration}");
    copies::save(work, &tree)?;
    let (touches, finished) = (work.record.touches.len(), finished_steps(work)?);
    let checkpoint = Checkpoint { name: name.clone(), tree: work.store_tree(&tree)?, touches, iteration, finished };
    work.record.checkpoints.push(checkpoint);
    work.log(None, Fact::Checkpoint { name: name.clone(), why: why.into(), head: tree.head })?;
    Ok(name)
}

/// `facts` go into the plan, if it has a place for them.
pub fn on_request(work: &mut Work, why: &str, facts: &[String]) -> Result<()> {
    work.require(&[State::Execute, State::Reflect, State::Pivot], "a checkpoint")?;
    let file = work.offer(Edit::AddFacts(facts))?.file;
    baseline::begin(work)?;
    if work.record.baseline.is_some() || work.can().stores_state {
        let name = take(work, why)?;
        work.tell(Outcome::CheckpointTaken { name, before: None });
    } else if file.is_none() {
        return Err(work.refuse(super::Refusal::Unsupported("a checkpoint outside git")));
    }
    work.outcomes.extend(file.map(Outcome::FactsAdded));
    Ok(())
}

pub fn finished_steps(work: &Work) -> Result<BTreeSet<String>> {
    Ok(work.plan()?.steps.iter().filter(|step| step.is_finished()).map(|step| step.id.clone()).collect())
}

/// The plan's files that a step's text names.
pub fn files_of(work: &Work, step: &Step) -> Result<Vec<String>> {
    Ok(work.listed()?.names().filter(|file| step.names(file)).cloned().collect())
}

/// Takes one if the current step is risky, unless nothing has happened since the last.
pub fn before_current_step(work: &mut Work) -> Result<()> {
    let Some(step) = work.current_step()?.filter(|_| work.record.baseline.is_some()) else { return Ok(()) };
    let files = files_of(work, &step)?;
    let risk = if step.irreversible {
        Risk::Irreversible
    } else if step.risk.as_deref() == Some("high") {
        Risk::MarkedHigh
    } else if files.len() >= MANY_FILES {
        Risk::ManyFiles
    } else if files.iter().any(|file| is_shared(file)) {
        Risk::SharedCode
    } else {
        return Ok(());
    };
    if work.record.checkpoints.last().is_none_or(|last| last.touches != work.record.touches.len()) {
        let name = take(work, &format!("before step {}, which {}", step.id, risk.predicate()))?;
        work.tell(Outcome::CheckpointTaken { name, before: Some((step.id, risk)) });
    }
    Ok(())
}
