//! What the engine knows of a light plan, passed on to the iterative plan that is made from it.

use std::collections::{BTreeMap, BTreeSet};

use super::record::Rest;
use super::{Work, baseline};
use crate::model::{Status, Step};
use crate::world::error::Result;
use crate::world::tree::Tree;

#[derive(Default)]
pub struct Handover {
    /// How each finished step was shown to be done, by its line in the plan.
    proofs: BTreeMap<usize, String>,
    /// The plan's own changes that no commit holds.
    pub uncommitted: BTreeSet<String>,
    /// Where those are measured from, and where they were put down.
    trees: Option<(Tree, Tree)>,
    check_made: BTreeSet<String>,
    carried: BTreeSet<String>,
}

impl Handover {
    /// The light plan's record is not saved, so that plan can still go on as it was.
    pub fn of(mut light: Work) -> Result<Self> {
        let mut handover = Self::default();
        for step in light.steps()?.iter().filter(|step| step.status == Status::Done) {
            handover.proofs.extend(light.proof(&step.id).map(|proof| (step.line, proof.into())));
        }
        if let Some(baseline) = light.record.baseline.clone() {
            handover.uncommitted = baseline::put_down(&mut light)?;
            let rest = light.record.rest.as_ref().map(|rest| light.stored_tree(&rest.tree)).transpose()?.flatten();
            handover.trees = light.stored_tree(&baseline)?.zip(rest);
        }
        Ok(Self { check_made: light.record.check_made, carried: light.record.carried, ..handover })
    }

    /// The work waits as after a pivot, so the first step after the approval takes it up.
    pub fn give<'a>(self, work: &mut Work, steps: impl Iterator<Item = &'a Step>) -> Result<()> {
        let proof = |step: &Step| Some((step.id.clone(), self.proofs.get(&step.line)?.clone()));
        work.record.proofs = steps.filter_map(proof).collect();
        (work.record.check_made, work.record.carried) = (self.check_made, self.carried);
        if let Some((baseline, rest)) = self.trees.filter(|_| !self.uncommitted.is_empty()) {
            work.record.baseline = Some(work.store_tree(&baseline)?);
            work.record.rest = Some(Rest { tree: work.store_tree(&rest)?, ours: self.uncommitted });
        }
        Ok(())
    }
}
