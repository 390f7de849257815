//! The repairs that lose nothing and invent nothing, by the slug that asks for each.

use super::Diagnostic;
use super::prelude::progress::{COMPLETED, IN_PROGRESS, REMAINING};
use super::prelude::state::MANIFEST;
use super::prelude::{DECISIONS, FINDINGS_DIR, PLAN, PROGRESS, STATE, SUMMARY, decisions, findings, plan};
use crate::base::text::{Loose, split_digits};
use crate::formats::Location;
use crate::formats::shared::PlansFolder;
use crate::knowledge::memory::{anchor_refs, lessons, sources};
use crate::world::error::Result;
use crate::world::project::Project;

type Fix = fn(&Project, &Location) -> Result<()>;

const FIXES: [(&[&str], Fix); 9] = [
    (&["preamble-missing"], preamble),
    (&["decisions-schema"], entry_headers),
    (&["anchor-refs", "anchor-refs-missing", "anchor-refs-stale"], |project, plan| {
        anchor_refs::update(project, plan, &sources::anchored_files(project)?).map(drop)
    }),
    (&["consistency"], plan_version),
    (&["progress"], progress_sections),
    (&["manifest"], manifest),
    (&["findings-topic"], topic_sections),
    (&["consolidated", "atlas-absent", "lessons-absent"], |project, _| project.seed_shared_files()),
    (&["lessons-cap", "atlas-cap"], |project, plan| lessons::keep_within_caps(project, &plan.name).map(drop)),
];

pub fn apply(project: &Project, plan: &Location, diagnostics: &[Diagnostic]) -> Result<()> {
    let is_wanted = |slugs: &[&str]| diagnostics.iter().any(|found| slugs.contains(&found.slug));
    FIXES.iter().filter(|(slugs, _)| is_wanted(slugs)).try_for_each(|(_, fix)| fix(project, plan))
}

fn preamble(_: &Project, plan: &Location) -> Result<()> {
    for file in [DECISIONS, SUMMARY] {
        if let Some(document) = plan.read(file)?.filter(|document| decisions::preamble(document).is_none()) {
            let title = document.headings().next().filter(|heading| heading.level == 1 && heading.line.index < 5);
            let below = title.map_or(0, |title| title.line.index + 1);
            plan.write(file, document.edit().insert_lines(below, format!("*Plan: {}*", plan.name)).apply())?;
        }
    }
    Ok(())
}

/// Only a header that has all three parts and nothing else, in another order, case or spacing.
fn entry_headers(_: &Project, plan: &Location) -> Result<()> {
    plan.edit(DECISIONS, |log, edit| {
        for entry in decisions::entries(log).iter().filter(|entry| !entry.conforms) {
            let title = entry.section.heading.title;
            let parts: Vec<&str> = title.split('|').map(str::trim).collect();
            let is_dated = crate::base::text::fits(entry.date, "0000-00-00");
            if is_dated
                && parts.len() == 3
                && [entry.id.as_str(), entry.phase, entry.date].iter().all(|part| parts.contains(part))
            {
                edit.replace(
                    entry.line().range_of(title),
                    format!("{} | {} | {}", entry.id.as_str().to_ascii_uppercase(), entry.phase, entry.date),
                );
            }
        }
    })
}

fn plan_version(_: &Project, folder: &Location) -> Result<()> {
    let declared = folder.state_file()?.and_then(|file| file.counts().declared).filter(|declared| *declared > 0);
    let (Some(declared), Some(document)) = (declared, folder.read(PLAN)?) else { return Ok(()) };
    // A version ahead of the iteration is the next plan being written.
    let Some((line, _)) = plan::version(&document).filter(|(_, version)| *version < declared) else { return Ok(()) };
    let digits = split_digits(line.text.trim_start_matches(|c: char| !c.is_ascii_digit())).0;
    folder.write(PLAN, document.edit().replace(line.range_of(digits), declared.to_string()).apply())
}

fn progress_sections(_: &Project, plan: &Location) -> Result<()> {
    plan.edit(PROGRESS, |document, edit| {
        for name in [COMPLETED, IN_PROGRESS, REMAINING].into_iter().filter(|name| document.section(name).is_none()) {
            edit.append_lines(format!("\n## {name}"));
        }
    })
}

fn manifest(_: &Project, plan: &Location) -> Result<()> {
    let Some(file) = plan.state_file()? else { return Ok(()) };
    let above = file.history().map_or(file.document.line_count(), |history| history.line.index);
    plan.write(STATE, file.document.edit().insert_lines(above, format!("## {MANIFEST} (current iteration)")).apply())
}

fn topic_sections(_: &Project, plan: &Location) -> Result<()> {
    for name in plan.markdown_in(FINDINGS_DIR)? {
        let (file, required) = (format!("{FINDINGS_DIR}/{name}"), findings::required_sections(&name));
        // An empty Verdict would read as one that was given.
        let Some(document) = plan.read(&file)?.filter(|_| !required.contains(&"Verdict")) else { continue };
        let mut edit = document.edit();
        for section in
            required.iter().filter(|section| !document.headings().any(|h| h.level == 2 && h.title.begins(section)))
        {
            edit.append_lines(format!("\n## {section}\nNone noted."));
        }
        plan.write(&file, edit.apply())?;
    }
    Ok(())
}
