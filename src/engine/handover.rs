//! What the engine knows of a plan, passed on to the one that `promote` makes from it.

use std::collections::{BTreeMap, BTreeSet};

use super::record::Suspended;
use super::{Work, baseline};
use crate::model::{Event, Fact, Proof, Step};
use crate::world::error::Result;
use crate::world::tree::Tree;

#[derive(Default)]
pub struct Handover {
    /// How each finished step was shown to be done, by its line in the plan.
    proofs: BTreeMap<usize, Proof>,
    /// The plan's own changes that no commit holds.
    pub uncommitted: BTreeSet<String>,
    /// Where those are measured from, and where tracking was suspended.
    trees: Option<(Tree, Tree)>,
    check_made: BTreeSet<String>,
    carried: BTreeSet<String>,
}

impl Handover {
    /// The old plan's record is not saved, so that plan can still go on as it was.
    pub fn of(mut old: Work) -> Result<Self> {
        let mut handover = Self::default();
        let mut proofs = old.proofs()?;
        handover.proofs = old.steps()?.iter().filter_map(|step| Some((step.line, proofs.remove(&step.id)?))).collect();
        if let Some(mut then) = old.baseline()? {
            handover.uncommitted = baseline::suspend_tracking(&mut old)?;
            let now = old.tree()?;
            // What finished steps left uncommitted counts from the last commit again.
            for file in
                old.record.carried.iter().filter(|file| now.dirty.contains_key(*file) && !old.is_seldom_work(file))
            {
                then.dirty.remove(file);
                handover.uncommitted.insert(file.clone());
            }
            let suspended = old.record.suspended.as_ref().map(|it| old.stored_tree(&it.tree)).transpose()?.flatten();
            handover.trees = Some(then).zip(suspended);
        }
        Ok(Self { check_made: old.record.check_made, carried: old.record.carried, ..handover })
    }

    /// The work waits as after a pivot, so the first step after the approval takes it up.
    pub fn give<'a>(self, work: &mut Work, steps: impl Iterator<Item = &'a Step>) -> Result<()> {
        for (step, proof) in steps.filter_map(|step| Some((step, self.proofs.get(&step.line)?))) {
            let done = Fact::Done { subject: step.title.clone(), proof: Some(proof.clone()) };
            work.record_event(Event { iteration: 1, ..work.event(Some(&step.id), done)? })?;
        }
        (work.record.check_made, work.record.carried) = (self.check_made, self.carried);
        if let Some((baseline, rest)) = self.trees.filter(|_| !self.uncommitted.is_empty()) {
            work.record.baseline = Some(work.store_tree(&baseline)?);
            work.record.suspended = Some(Suspended { tree: work.store_tree(&rest)?, ours: self.uncommitted });
        }
        Ok(())
    }
}
