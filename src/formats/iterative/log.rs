//! Writes each event where iterative-planner's files have it.

use super::changelog::UNCOMMITTED;
use super::state::{self, ATTEMPTS, LEASH_HIT, MANIFEST};
use super::{ATTEMPTS_LOG, CHANGELOG, CHECKPOINTS_DIR, PLAN, approval, compress, plan, story};
use crate::base::markdown::{Document, inline_code, inline_text};
use crate::base::text::one_line;
use crate::formats::Location;
use crate::model::limits::LEASH;
use crate::model::{Event, Fact, FileChange, Operation, State, Totals};
use crate::world::error::Result;

const ATTEMPTS_SEED: &str = "# Attempts\n*Every failed try, and what fixed it. Append only.*\n\n";

/// Gives a warning, if the event has taken the plan over its budget.
pub fn write(location: &Location, event: &Event) -> Result<Option<String>> {
    let (iteration, step) = (event.iteration, event.step.as_deref().unwrap_or_default());
    let note = |text: &str| in_history(location, state::NOTE, &format!("(iter {iteration}): {text}"));
    match &event.fact {
        Fact::Moved { from, to, why, confidence } => moved(location, *from, *to, why, confidence.as_deref()),
        Fact::Approved { digest, words } => approval::write(location, event, digest, words.as_deref()),
        Fact::Consented { title, words } => {
            in_history(location, state::CONSENT, &format!("(iter {iteration}, step {step}, {title}): {words}"))
        }
        Fact::Failed { text, fixes, .. } => {
            in_attempts(location, event, "failed", &event.with_quote(text))?;
            failed(location, step, &state::remark(&event.with_quote(text)), *fixes)
        }
        Fact::Retried { .. } => {
            location.edit_state(|file, edit| {
                file.reset_attempts(edit);
            })?;
            // With this line there, the next failure is a failed fix.
            let line = format!("- Step {step}: retry, as the user directed");
            location.edit_state(|_, edit| {
                edit.add_to(ATTEMPTS, &line, state::is_empty_list);
            })
        }
        Fact::Fixed { text } => in_attempts(location, event, "fixed", text),
        Fact::Listed { path } => in_history(location, state::ALSO, &format!("{} (step {step})", inline_code(path))),
        Fact::Changed { subject, files } => {
            changed(location, event, subject, files)?;
            return update_budget(location, iteration);
        }
        Fact::Skipped { why } => note(&format!("step {step} was skipped: {why}")),
        Fact::Checkpoint { name, why, head } => checkpoint(location, event, name, why, head.as_deref()),
        Fact::Note { text } => note(text),
        Fact::Lesson { text } => in_history(location, state::LESSON, text),
        _ => Ok(()),
    }
    .map(|()| None)
}

/// Adds a line to the history, unless the last one of its kind says the same.
pub fn in_history(location: &Location, word: &str, text: &str) -> Result<()> {
    let text = state::remark(text);
    location.edit_state(|file, edit| {
        if file.logged(word).last() != Some(&text.as_str()) {
            file.log(edit, &format!("- {word} {text}"));
        }
    })
}

fn moved(location: &Location, from: State, to: State, why: &str, confidence: Option<&str>) -> Result<()> {
    let rated = confidence.map(|rated| format!("\n  - confidence: {rated}")).unwrap_or_default();
    let reason = format!("({}){rated}", state::remark(why));
    location.edit_state(|file, edit| file.record_move(edit, to, location.workspace.now(), &reason))?;
    match (from, to) {
        (State::Plan, State::Execute) => {
            location.edit_state(|file, edit| {
                file.reset_attempts(edit);
                file.set_field(edit, state::STEP, "N/A");
            })?;
            // The changelog keeps what earlier iterations changed.
            location.edit_state(|file, edit| {
                match file.document.section(MANIFEST) {
                    Some(section) => edit.replace_body(&section, "- (no changes yet)"),
                    None => edit.append_lines(format!("## {MANIFEST}\n- (no changes yet)")),
                };
            })
        }
        (_, State::Pivot) => location.edit_state(|file, edit| {
            file.reset_attempts(edit);
        }),
        (State::Explore | State::Pivot, State::Plan) => {
            compress::decisions::compress(location, compress::decisions::THRESHOLD)?;
            compress::changelog::compress(location, compress::changelog::THRESHOLD).map(drop)
        }
        _ => Ok(()),
    }
}

/// The first failure is no fix, so it goes on a line that the gate does not count.
fn failed(location: &Location, step: &str, text: &str, fixes: usize) -> Result<()> {
    let mut lines = match fixes {
        0 => format!("- Step {step}: first failure: {text}"),
        _ => format!("- Step {step}, attempt {fixes}: {text}"),
    };
    if fixes >= LEASH {
        lines += &format!("\n- Step {step}: {LEASH_HIT} after {fixes} failed fixes");
    }
    location.edit_state(|file, edit| {
        match (file.attempts_section(), file.history()) {
            (None, Some(history)) => edit.insert_lines(history.line.index, format!("## {ATTEMPTS}\n{lines}")),
            _ => edit.add_to(ATTEMPTS, &lines, state::is_empty_list),
        };
    })
}

fn place(event: &Event) -> String {
    format!("{} | iter-{}/step-{}", event.time, event.iteration, event.step.as_deref().unwrap_or_default())
}

fn in_attempts(location: &Location, event: &Event, word: &str, text: &str) -> Result<()> {
    let log = location.read(ATTEMPTS_LOG)?.unwrap_or_else(|| Document::parse(ATTEMPTS_SEED.to_string()));
    location.write(
        ATTEMPTS_LOG,
        log.edit().append_lines(format!("- {} | {word} | {}", place(event), inline_text(text))).apply(),
    )
}

fn changed(location: &Location, event: &Event, subject: &str, files: &[FileChange]) -> Result<()> {
    let (place, step, reason) = (place(event), event.step.as_deref().unwrap_or_default(), inline_text(subject));
    let (mut changes, mut manifest) = (Vec::new(), Vec::new());
    for FileChange { path, operation, radius, decision, commit } in files {
        let (hash, decision) = (commit.as_deref().unwrap_or(UNCOMMITTED), decision.as_deref().unwrap_or("-"));
        let name = inline_text(path).replace('|', "%7C");
        changes.push(format!(
            "{place} | {hash} | {name} | {} | {radius} | {decision} | {reason}",
            operation.spelled(path)
        ));
        let verb = match operation {
            Operation::Create(_) => "CREATED",
            Operation::Edit(..) => "MODIFIED",
            Operation::Delete(_) => "DELETED",
            Operation::Revert => "REVERTED",
        };
        let (mark, held) = commit.as_ref().map_or((" ", UNCOMMITTED.into()), |hash| ("x", format!("committed {hash}")));
        manifest.push(format!("- [{mark}] {} — {verb} (step {step}, {held})", inline_code(path)));
    }
    location.edit(CHANGELOG, |_, edit| {
        edit.append_lines(changes.join("\n"));
    })?;
    location.edit_state(|_, edit| {
        edit.add_to(MANIFEST, &manifest.join("\n"), state::is_empty_list);
    })
}

fn checkpoint(location: &Location, event: &Event, name: &str, why: &str, head: Option<&str>) -> Result<()> {
    let mut files = plan::files(&location.read(PLAN)?.unwrap_or_default());
    files.sort();
    let files: String = files.iter().map(|file| format!("- {}\n", inline_code(file))).collect();
    let text = format!(
        "# Checkpoint {} (iteration {})\n\n## Created: {}\n\n## Git State: commit {}\n\n\
         ## Files That Will Change:\n{files}\n## Lockfiles snapshotted:\n- none (they are restored like any other file)\n\n\
         ## Rollback:\n`plankeep rollback {name}`\n",
        name.split('-').nth(1).unwrap_or(name),
        event.iteration,
        inline_text(why),
        head.unwrap_or("none"),
    );
    location.write(&format!("{CHECKPOINTS_DIR}/{name}.md"), text.into_bytes())?;
    in_history(location, "CHECKPOINT", &format!("{name}: {}", one_line(why)))
}

/// Writes what was spent into the plan's budget. Says so if that has just gone over.
fn update_budget(location: &Location, iteration: u32) -> Result<Option<String>> {
    let totals = Totals::of(&story::changes(location)?, Some(iteration));
    let used = totals.created.len() as u32;
    let mut warning = None;
    location.edit(PLAN, |document, edit| {
        for spent in plan::budget(document).iter().filter(|spent| spent.label == plan::FILES_ADDED) {
            if let Some(at) = spent.line.text.find(&format!("{}/", spent.used)) {
                let start = spent.line.start + at;
                edit.replace(start..start + spent.used.to_string().len(), used.to_string());
            }
            if used > spent.cap && used > spent.used && !spent.justified {
                warning = Some(format!("over budget: {used} files added, of at most {}", spent.cap));
            }
        }
        let lines = document.section(plan::BUDGET).into_iter().flat_map(|section| section.lines());
        for (line, value) in lines.filter_map(|line| Some((line, line.field("Lines added vs removed")?))) {
            let count = value.split(' ').next().filter(|count| count.starts_with('+') && count.contains("/-"));
            count.inspect(|count| {
                edit.replace(line.range_of(count), format!("+{}/-{}", totals.added, totals.removed));
            });
        }
    })?;
    Ok(warning)
}
