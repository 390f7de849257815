//! A problem in a plan's files.

use serde::Serialize;

use crate::base::markdown::Line;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Info,
}

impl Severity {
    pub const ALL: [Self; 3] = [Self::Error, Self::Warning, Self::Info];

    pub fn error_if(condition: bool) -> Self {
        if condition { Self::Error } else { Self::Warning }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Diagnostic {
    pub slug: &'static str,
    pub severity: Severity,
    /// From the project's root.
    pub file: String,
    /// From 1. A fault of the whole file is at its first line.
    pub line: usize,
    pub message: String,
    pub hint: String,
    /// How `validate-plan.mjs`, which prints no place of its own, starts the message.
    #[serde(skip)]
    pub lead: String,
}

impl Diagnostic {
    pub fn new(slug: &'static str, severity: Severity, file: String, message: String) -> Self {
        Self { slug, severity, file, line: 1, message, hint: String::new(), lead: String::new() }
    }

    pub fn at(&mut self, line: Line) -> &mut Self {
        self.line = line.number();
        self
    }

    pub fn slug(&mut self, slug: &'static str) -> &mut Self {
        self.slug = slug;
        self
    }

    pub fn lead(&mut self, lead: String) -> &mut Self {
        self.lead = lead;
        self
    }

    pub fn hint(&mut self, hint: impl Into<String>) {
        self.hint = hint.into();
    }
}
