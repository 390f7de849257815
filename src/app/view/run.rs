//! How the latest unattended run is getting on.

use bstr::ByteSlice;
use serde_json::Value;

use crate::app::runner;
use crate::base::text::clip;
use crate::engine::Work;
use crate::world::error::{Result, tolerate};

const SHOWN: usize = 6;

/// Its last events about this plan, oldest first. What a check printed is left out.
pub fn progress(work: &Work) -> Result<Vec<String>> {
    let events = tolerate(work.project.workspace.bytes(&runner::events_file(&work.project)))?;
    let events = events.ok().flatten().unwrap_or_default();
    let line = |event: Value| {
        let (time, message) = (event["time"].as_str()?.get(11..19)?, event["message"].as_str()?.lines().next()?);
        (event["plan"] == work.location.name.as_str()).then(|| format!("{time} UTC: {}", clip(message.trim(), 240)))
    };
    let events = events.lines().rev().filter_map(|text| serde_json::from_slice(text).ok());
    let mut lines: Vec<String> = events.filter_map(line).take(SHOWN).collect();
    lines.reverse();
    Ok(lines)
}
