//! What an approval covers, and how it is written down.

use super::state::{self, APPROVED, ITERATION, StateFile};
use super::{PLAN, is_placeholder, plan, steps};
use crate::base::markdown::Document;
use crate::base::text::{Loose, digest, one_line, some_of};
use crate::formats::Location;
use crate::formats::shared::lists;
use crate::model::{Event, State, Step, step};
use crate::world::error::Result;

/// The sections that the user agreed to. The others explain, and may be kept up to date.
const BINDING: [&str; 5] = [plan::GOAL, plan::FILES, plan::STEPS, plan::CRITERIA, plan::STRATEGY];

/// What goes into each of [`plan::SUPPLIED`].
const SUPPLIED_TEXTS: [&str; 2] = [
    "See findings.md and decisions.md.",
    "- Files added: 0/3 max\n- New abstractions (classes/modules/interfaces): 0/2 max\n- Lines added vs removed: +0/-0",
];

/// What the plan says, without ticks, cursors, spacing and line ends.
pub fn terms(document: &Document) -> Vec<String> {
    let mut terms = Vec::new();
    for name in BINDING {
        for line in document.section(name).iter().flat_map(|section| section.lines()).filter(|line| !line.is_blank()) {
            let text = match line.item() {
                Some(item) => {
                    format!("{} {}", item.number.map_or("-".into(), |number| format!("{number}.")), item.text)
                }
                None => line.text.into(),
            };
            // Indenting a step or a criterion makes it part of the one above.
            let nesting = if line.item().is_some_and(|item| item.indent > 1) { "  " } else { "" };
            terms.push(format!("{name}: {nesting}{}", one_line(&text.replace(steps::CURSOR, ""))));
        }
    }
    terms
}

pub fn hash(document: &Document) -> String {
    digest(terms(document).join("\n").as_bytes())[..16].into()
}

pub fn version_file(hash: &str) -> String {
    format!("approved/{}.md", hash.replace(|c: char| !c.is_ascii_hexdigit(), ""))
}

fn complete_plan(location: &Location, iteration: u32) -> Result<()> {
    location.edit(PLAN, |document, edit| {
        let title = document.headings().next().filter(|heading| heading.level == 1);
        match title.map(|heading| (heading, heading.title.after("Plan v").map(crate::base::text::split_digits))) {
            Some((heading, Some((digits, _)))) if !digits.is_empty() => {
                edit.replace(heading.line.range_of(digits), iteration.to_string())
            }
            Some((heading, _))
                if heading.title.begins("Plan") && !heading.title[4..].starts_with(char::is_alphanumeric) =>
            {
                edit.replace(heading.line.range_of(&heading.title[4..4]), format!(" v{iteration}"))
            }
            Some((heading, _)) => {
                edit.replace(heading.line.range_of(&heading.title[..0]), format!("Plan v{iteration}: "))
            }
            None => edit.insert_lines(0, format!("# Plan v{iteration}\n")),
        };
        for (name, text) in plan::SUPPLIED.into_iter().zip(SUPPLIED_TEXTS) {
            if document
                .section(name)
                .is_none_or(|section| section.lines().all(|line| line.is_blank() || super::is_placeholder_line(&line)))
            {
                edit.add_to(name, text, super::is_placeholder_line);
            }
        }
    })
}

/// An approval is of one iteration, however that was entered.
pub fn approved_hash(file: &StateFile, iteration: u32) -> Option<String> {
    let latest = file.logged(APPROVED).pop().filter(|line| line.contains(&format!("(iter {iteration},")));
    latest.and_then(|line| line.split(' ').next()).map(String::from)
}

pub fn write(location: &Location, event: &Event, hash: &str, words: Option<&str>) -> Result<()> {
    let iteration = event.iteration;
    complete_plan(location, iteration)?;
    location.write(&version_file(hash), location.read_or_seed(PLAN)?.edit().apply())?;
    location.edit_state(|file, edit| file.set_field(edit, ITERATION, &iteration.to_string()))?;
    let said = words.map(|words| format!(": {words}")).unwrap_or_default();
    super::log::in_history(location, state::APPROVED, &format!("{hash} (iter {iteration}, {}){said}", event.time))?;
    super::revise::update_steps(location, |_| {})
}

/// What plan.md lacks before it can be approved.
pub fn gaps(location: &Location) -> Result<Vec<String>> {
    let document = location.read(PLAN)?.unwrap_or_default();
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
    if !hollow.contains(&plan::STEPS) && steps.iter().all(|step| lists::is_evasion(&step.title)) {
        gaps.push("Steps has no step; write `1. [ ] <what to do>`".into());
    } else if !steps.is_empty()
        && steps.iter().all(Step::is_finished)
        && location.state_file()?.and_then(|file| file.state()) == Some(State::Plan)
    {
        gaps.push("every step is ticked already; write the steps of the new approach".into());
    }
    if !hollow.contains(&plan::CRITERIA) && super::read::criteria(&document).is_empty() {
        gaps.push("Success Criteria has no criterion; write `1. <what must be true>`".into());
    }
    let stuck = step::never_ready(&steps);
    if !stuck.is_empty() {
        gaps.push(format!(
            "the deps of step {} name a missing step or go round in a circle",
            some_of(stuck.iter().map(|step| &step.id))
        ));
    }
    Ok(gaps)
}
