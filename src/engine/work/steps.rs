//! A plan's steps.

use std::rc::Rc;

use super::Work;
use crate::base::markdown::Document;
use crate::formats::iterative::{PLAN, PROGRESS, progress, state, steps};
use crate::model::{self, Status, Step};
use crate::world::error::Result;

impl Work<'_> {
    pub fn plan_file(&self) -> Result<Rc<Document>> {
        let read = || Ok(Rc::new(self.plan.read(PLAN)?.unwrap_or_else(|| Document::parse(Vec::new()))));
        self.known.plan_file.get(self.project.workspace, read)
    }

    pub fn steps(&self) -> Result<Vec<Step>> {
        self.known.steps.get(self.project.workspace, || self.view().steps(self))
    }

    pub fn current_step(&self) -> Result<Option<Step>> {
        let steps = self.steps()?;
        // A light plan goes on past a failed step.
        let failed = steps.iter().find(|step| step.status == Status::Failed && !self.plan.format.is_light());
        Ok(failed.or(model::current(&steps)).cloned())
    }

    /// Applies `change` to the steps, and writes the result to plan.md, progress.md and state.md.
    pub fn update_steps(&self, change: impl FnOnce(&mut Vec<Step>)) -> Result<()> {
        let before = self.steps()?;
        let mut steps = before.clone();
        steps.iter_mut().filter(|step| step.status == Status::Blocked).for_each(|step| step.status = Status::Pending);
        change(&mut steps);
        let is_active = |step: &Step| matches!(step.status, Status::InProgress | Status::Failed);
        let current = steps.iter().find(|step| is_active(step)).or(model::current(&steps)).map(|step| step.id.clone());
        for step in steps.iter_mut().filter(|step| Some(&step.id) == current.as_ref()) {
            step.status = Status::InProgress;
        }
        let in_plan = |step: &&Step| !step.id.contains('.');
        self.plan.edit(PLAN, |document, edit| {
            for (old, new) in before.iter().zip(&steps).filter(|(_, new)| in_plan(new)) {
                let mark = match new.status {
                    _ if old.is_finished() == new.is_finished() => continue,
                    Status::Done => "x",
                    Status::Skipped => "-",
                    _ => " ",
                };
                steps::set_mark(edit, document.line(new.line - 1), mark);
            }
            steps::move_cursor(
                document,
                edit,
                steps.iter().filter(in_plan).find(|s| is_active(s)).map(|step| step.line),
            );
        })?;
        let iteration = self.iteration()?;
        self.plan.edit(PROGRESS, |document, edit| progress::mirror(document, edit, &steps, iteration))?;
        let place = current.map_or("N/A".into(), |id| format!("{id} of {}", steps.iter().filter(in_plan).count()));
        self.edit_state(|file, edit| file.set_field(edit, state::STEP, &place))
    }
}
