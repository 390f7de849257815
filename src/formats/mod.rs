//! The plan formats. Each finds its plans, reads one into the model, and applies an edit. None holds a rule.

mod format;
pub mod import;
pub mod iterative;
mod light;
pub mod locate;
mod location;
pub mod phases;
pub mod review;
pub mod shared;
pub mod steps;

pub use format::{
    ApprovedVersion, Card, Claim, Depth, Detachment, Format, Info, Leftover, Leftovers, NewPlan, Page, PageReader,
    Role, Row, Shelf, TreeFacts, Version,
};
pub use light::{corrections, recalled};
pub use location::{APPROVED_COPY, Address, KEY_PREFIX, Location};

/// Where a project has plans of several formats, the first that has an active plan wins.
pub static FORMATS: &[&dyn Format] = &[&iterative::Iterative, &phases::FORMAT, &steps::FORMAT, &review::Reviews];

/// What `new` and `promote` make.
pub static DEFAULT: &dyn Format = &iterative::Iterative;
/// What `import` makes, and what a Markdown file is read as when no format claims it.
pub static ANY_MARKDOWN: &dyn Format = &phases::FORMAT;

pub fn named(name: &str) -> Option<&'static dyn Format> {
    FORMATS.iter().copied().find(|format| format.info().name.eq_ignore_ascii_case(name))
}
