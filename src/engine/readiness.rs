//! What an iterative plan lacks before the user can be asked to approve it.

use std::collections::BTreeSet;

use super::Work;
use crate::base::text::{Loose, some_of};
use crate::formats::iterative::{DECISIONS, decisions, is_placeholder, plan, steps};
use crate::model::limits::DECOMPOSE_AT;
use crate::model::{State, Step};
use crate::world::error::Result;

/// What plan.md lacks before it can be approved.
pub fn gaps_in_plan(work: &Work) -> Result<Vec<String>> {
    let document = work.plan_file()?;
    let is_hollow = |name: &&str| {
        let put_off = |body: &str| {
            ["tbd", "todo"].contains(&body.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase().as_str())
        };
        document
            .section(name)
            .is_none_or(|section| section.body().is_empty() || put_off(section.body()) || is_placeholder(&section))
    };
    let needed = plan::SECTIONS.into_iter().filter(|name| !plan::SUPPLIED.contains(name));
    let hollow: Vec<&str> = needed.filter(is_hollow).collect();
    let mut gaps = Vec::new();
    if !hollow.is_empty() {
        gaps.push(format!("these `##` sections are missing, empty or still a hint: {}", hollow.join("; ")));
    }
    let steps = steps::parse(&document);
    if !hollow.contains(&plan::STEPS) && steps.iter().all(|step| plan::is_evasion(&step.title)) {
        gaps.push("Steps has no step; write `1. [ ] <what to do>`".into());
    } else if !steps.is_empty() && steps.iter().all(Step::is_finished) && work.state()? == State::Plan {
        gaps.push("every step is ticked already; write the steps of the new approach".into());
    }
    if !hollow.contains(&plan::CRITERIA) && plan::criteria(&document).is_empty() {
        gaps.push("Success Criteria has no criterion; write `1. <what must be true>`".into());
    }
    let stuck = never_ready(&steps);
    if !stuck.is_empty() {
        gaps.push(format!("the deps of step {} name a missing step or go round in a circle", some_of(stuck)));
    }
    Ok(gaps)
}

fn never_ready(steps: &[Step]) -> Vec<&str> {
    let mut reachable = BTreeSet::new();
    let mut waiting: Vec<&Step> = steps.iter().collect();
    loop {
        let count = waiting.len();
        waiting.retain(|step| {
            !(step.deps.iter().all(|id| reachable.contains(id.as_str())) && reachable.insert(step.id.as_str()))
        });
        // Turning round settles a chain that points forward in one more pass.
        waiting.reverse();
        if waiting.len() == count {
            return waiting.iter().map(|step| step.id.as_str()).collect();
        }
    }
}

/// What decisions.md lacks before this iteration can be approved, as the command that supplies it.
pub fn missing_decision(work: &Work, iteration: u32) -> Result<Option<(&'static str, &'static str)>> {
    let log = work.plan.read_or_seed(DECISIONS)?;
    Ok(if decisions::entries(&log).is_empty() {
        Some(("log the approach that you chose", "decide \"<choice>\" --cost \"<what it costs>\""))
    } else if iteration >= DECOMPOSE_AT && !log.visible().mentions(decisions::DECOMPOSITION) {
        let command = "decide \"<choice>\" --cost \"<what it costs>\" --split \"<sub-goal>\" --split \"<sub-goal>\"";
        Some(("iteration 5 must split the goal into two or three independent sub-goals", command))
    } else {
        None
    })
}
