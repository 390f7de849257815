//! What a rule found.

use crate::model::{Diagnostic, Severity};

pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
    /// The plan's folder, from the project's root.
    pub(super) dir: String,
    pub(super) slug: &'static str,
}

impl Report {
    /// Reports on a file of the plan, under the running rule's first slug.
    pub fn add(&mut self, severity: Severity, file: &str, message: impl Into<String>) -> &mut Diagnostic {
        let file = crate::base::path::join(&self.dir, file);
        self.add_in_project(severity, file, message.into())
    }

    /// Reports on a file directly in `plans/`.
    pub fn add_shared(&mut self, severity: Severity, file: &str, message: impl Into<String>) -> &mut Diagnostic {
        self.add_in_project(severity, crate::base::path::join(crate::world::project::PLANS, file), message.into())
    }

    pub fn add_in_project(&mut self, severity: Severity, file: String, message: String) -> &mut Diagnostic {
        self.diagnostics.push_mut(Diagnostic::new(self.slug, severity, file, message))
    }
}
