//! Three-file plans, as planning-with-files writes them and as agents really do. See `docs/light-plans.md`.

pub mod dependencies;
pub mod eager;
pub mod entries;
mod extras;
mod label;
pub mod language;
pub mod ledger;
pub mod lost_work;
mod marks;
pub mod mode;
pub mod naming;
mod phase;
mod remark;
pub mod restyle;
pub mod revise;
pub mod seeds;
pub mod shapes;
#[cfg(test)]
mod tests;
mod title;
mod zones;

pub use label::Unit;
use language::Part;
pub use ledger::{EVENTS, Event};
pub use phase::{Phase, Shape};

use super::light::{Light, LightPlan, PROBLEMS};
use super::{Info, Location};
use crate::base::markdown::Document;
use crate::base::path;
use crate::base::text::{Loose, unmarked};
use crate::formats::Shelf;
use crate::model::Capabilities;
use crate::world::boundary::{Entry, EntryKind};
use crate::world::error::Result;

pub const PLAN: &str = "task_plan.md";
pub const FINDINGS: &str = "findings.md";
pub const PROGRESS: &str = "progress.md";
const FILES: &[&str] = &[PLAN, FINDINGS, PROGRESS];
/// Holds the named plans.
pub const HOME: &str = ".planning";
pub const POINTER: &str = ".active_plan";
pub const ARCHIVE: &str = ".archive";

/// What any Markdown plan is for: its goal's first line, or else its title.
pub fn goal(document: &Document) -> Option<&str> {
    let section = language::section(document, Part::Goal).or_else(|| document.section("Objective"));
    let first = section.and_then(|section| section.lines().find(|line| !line.is_blank()));
    let stated = first.map(|line| line.item().map_or(line.text.trim(), |item| item.text));
    let is_filled = |text: &&str| !(text.is_empty() || text.starts_with('[') && text.ends_with(']'));
    let field = || document.lines().take(20).find_map(|line| line.field("Goal")).filter(is_filled);
    stated.filter(is_filled).or_else(field).or_else(|| title(document))
}

fn title(document: &Document) -> Option<&str> {
    let title = document.headings().find(|heading| heading.level == 1)?.title;
    let named = ["Task Plan:", "Task:", "Sub-Plan:", "Plan:"].iter().find_map(|label| title.after(label));
    Some(unmarked(named.unwrap_or(title)))
}

pub static FORMAT: Light = Light {
    unit: Unit::Phase,
    info: Info {
        name: "phases",
        title: "Three-file plan",
        unit: "phase",
        capabilities: Capabilities { stores_closing: true, ..Capabilities::PLAIN },
        signs: &[HOME, PLAN],
        shelves: &[
            Shelf { folder: ".planning/.archive", is_plan: is_folder, files: FILES },
            Shelf { folder: HOME, is_plan: is_folder, files: FILES },
        ],
        loose_files: FILES,
        options: Some(&["step", "root", "template", "lang", "autonomous", "gated"]),
        step_shape: "### Phase 1: <title>\n- **Status:** pending",
        problems: &PROBLEMS,
        ..Info::PLAIN
    },
};

fn is_folder(entry: &Entry) -> bool {
    entry.kind == EntryKind::Dir && !entry.name.starts_with('.')
}

/// Sums up the ledgers of a plan, after adding `event` to one. None for a plan that has no place for any.
pub fn ledgers(location: &Location, event: Option<&ledger::Event>) -> Result<Option<ledger::Tally>> {
    if path::name(&location.file) != PLAN {
        return Ok(None);
    }
    let plan = LightPlan::open(&location.project, &location.file)?;
    let tick = event.map(|event| plan.append(event)).transpose()?;
    let tally = plan.tally()?;
    Ok(Some(ledger::Tally { tick: tick.unwrap_or(tally.tick), ..tally }))
}
