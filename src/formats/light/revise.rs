//! Adds, renames and removes the steps of a light plan.

use super::LightPlan;
use crate::base::markdown::Document;
use crate::base::text::some_of;
use crate::formats::phases::{Phase, revise};
use crate::model::Applied;
use crate::world::error::{Result, Stop, refused};

impl LightPlan<'_> {
    pub fn add_step(&self, title: &str, after: Option<&str>, needs: &[&str]) -> Result<Applied> {
        self.require_headings()?;
        let after = after.map(|id| self.phase(id)).transpose()?;
        let (document, id) = revise::with_added(&self.document, &self.phases, self.unit, after, title, needs);
        self.write_revision(document, Applied { id: Some(id), ..Applied::default() })
    }

    pub fn rename_step(&self, id: &str, title: &str) -> Result<Applied> {
        self.require_headings()?;
        let document = revise::with_title(&self.document, &self.phase(id)?.step, title);
        self.write_revision(document.ok_or_else(|| self.by_hand("its title has markup"))?, Applied::default())
    }

    pub fn remove_step(&self, id: &str) -> Result<Applied> {
        self.require_headings()?;
        let is_last = self.steps.last().is_some_and(|last| last.id == id);
        let (document, parts) = revise::without(&self.document, self.phase(id)?, is_last);
        let remarks = Vec::from_iter((!parts.is_empty()).then(|| some_of(parts)));
        self.write_revision(document, Applied { remarks, ..Applied::default() })
    }

    fn phase(&self, id: &str) -> Result<&Phase> {
        Ok(&self.phases[self.position_of(id)?])
    }

    fn require_headings(&self) -> Result<()> {
        if self.phases.iter().all(Phase::is_heading) { Ok(()) } else { Err(self.by_hand("its steps are not headings")) }
    }

    fn by_hand(&self, why: &str) -> Stop {
        refused(why, format!("Edit {} by hand.", self.project.workspace.shown(&self.file)))
    }

    fn write_revision(&self, document: Document, applied: Applied) -> Result<Applied> {
        self.revised(document)?.report_to_parent()?;
        Ok(applied)
    }
}
