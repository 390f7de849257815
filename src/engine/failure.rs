//! A step that failed, and the leash.

use super::check::Outcome;
use super::{Work, contracts, step_changes};
use crate::app::reply::say;
use crate::base::markdown::{Document, inline_code, inline_text};
use crate::base::output;
use crate::base::text::clip;
use crate::formats::iterative::state::ATTEMPTS;
use crate::formats::iterative::{ATTEMPTS_LOG, state};
use crate::model::Step;
use crate::model::limits::{Brake, LEASH, ROUND_CAP};
use crate::world::error::{Result, refused};

const LOG_SEED: &str = "# Attempts\n*Every failed try, and what fixed it. Append only.*\n\n";
const CONSENT: &str = "CONSENT";

pub fn of_check(work: &mut Work, step: &Step, outcome: &Outcome) -> Result<()> {
    let lines_added = step_changes::lines_added(work)?;
    outcome.remember(work, lines_added)?;
    work.reply.code = 1;
    say!(work.reply, "The check of step {} failed ({}).", step.id, outcome.ending);
    outcome.show(work);
    crate::knowledge::recall::unasked::for_failure(work, &outcome.tail)?;
    if outcome.is_repeat {
        say!(work.reply, "No file has changed since it last failed, so this costs no attempt.");
        return Ok(());
    }
    let mut text = format!("{}: {}", inline_code(&clip(&outcome.run.command, 200)), outcome.ending);
    if super::quoting::is_allowed(work)? {
        text += &format!(" — {}", output::gist(&outcome.tail));
    }
    work.model().add_failure(work, step, &text)
}

pub fn leash_stop(work: &Work) -> Result<crate::world::error::Stop> {
    Ok(refused("the leash holds: two fixes have failed", super::next::of(work)?.text(&work.project)))
}

/// The first failure is no fix, so it goes on a line that the gate does not count.
pub fn record(work: &mut Work, step: &Step, text: &str) -> Result<()> {
    work.project.workspace.final_because.set(Some("a failed try stays on record"));
    let file = work.state_file()?;
    let attempt = if file.failures_of(&step.id).is_empty() { 0 } else { file.attempts_of(&step.id) + 1 };
    let mut lines = match attempt {
        0 => format!("- Step {}: first failure: {}", step.id, state::remark(text)),
        _ => format!("- Step {}, attempt {attempt}: {}", step.id, state::remark(text)),
    };
    if attempt >= LEASH {
        lines += &format!("\n- Step {}: LEASH HIT after {attempt} failed fixes", step.id);
    }
    work.edit_state(|file, edit| match (file.attempts_section(), file.history()) {
        (None, Some(history)) => {
            edit.insert_lines(history.line.index, format!("## {ATTEMPTS}\n{lines}"));
        }
        _ => {
            edit.add_to(ATTEMPTS, &lines, state::is_empty_list);
        }
    })?;
    log(work, step, "failed", text)?;
    match LEASH.saturating_sub(attempt) {
        0 => contracts::leash(work, step),
        left => {
            say!(work.reply, "{left} fix attempt(s) left.");
            Ok(())
        }
    }
}

pub fn log(work: &Work, step: &Step, event: &str, text: &str) -> Result<()> {
    let log = work.plan.read(ATTEMPTS_LOG)?.unwrap_or_else(|| Document::parse(LOG_SEED.to_string()));
    let time = work.project.workspace.now().timestamp();
    let line = format!("- {time} | iter-{}/step-{} | {event} | {}", work.iteration()?, step.id, inline_text(text));
    work.plan.write(ATTEMPTS_LOG, log.edit().append_lines(line).apply())
}

/// The same gate as `validate-plan.mjs --pre-step`.
pub fn require_no_brake(work: &Work) -> Result<()> {
    match work.state_file()?.counts().brake() {
        None => Ok(()),
        Some(Brake::Leash) => Err(leash_stop(work)?),
        Some(Brake::Iterations) => Err(super::approval::iteration_stop(work)),
        Some(Brake::Rounds) => {
            let hint =
                format!("End it with `go close` or {}, and start a plan for what is left.", work.command("close"));
            Err(refused(format!("the plan has had {ROUND_CAP} rounds of EXECUTE and REFLECT"), hint))
        }
    }
}

/// The user has said to go on past the leash.
pub fn retry(work: &mut Work, step: &Step, words: &str) -> Result<()> {
    work.note(&format!("step {}: the user said to go on past the leash: {words}", step.id))?;
    let line = format!("- Step {}: retry, as the user directed", step.id);
    work.edit_state(|file, edit| {
        file.reset_attempts(edit);
    })?;
    // With this line there, the next failure is a failed fix.
    work.edit_state(|_, edit| {
        edit.add_to(ATTEMPTS, &line, state::is_empty_list);
    })
}

fn consent_key(work: &Work, step: &Step) -> Result<String> {
    Ok(format!(
        "(iter {}, step {}, {})",
        work.iteration()?,
        step.id,
        &crate::base::text::digest(step.title.as_bytes())[..6]
    ))
}

pub fn lacks_consent(work: &Work, step: &Step) -> Result<bool> {
    let key = consent_key(work, step)?;
    Ok(step.irreversible && !work.logged(CONSENT)?.iter().any(|line| line.starts_with(&key)))
}

pub fn require_consent(work: &Work, step: &Step, words: Option<&str>) -> Result<()> {
    match words {
        _ if !lacks_consent(work, step)? => Ok(()),
        Some(words) => {
            work.log(CONSENT, &format!("{}: {words}", consent_key(work, step)?))?;
            work.note(&format!("step {}: the user consented to an irreversible step: {words}", step.id))
        }
        None => {
            let command = work.command(&format!("step start {} --consent \"<the user's words>\"", step.id));
            let hint = format!(
                "Tell the user what cannot be undone and how you would recover. After their yes, run {command}."
            );
            Err(refused(format!("step {} is IRREVERSIBLE, and needs the user's consent", step.id), hint))
        }
    }
}
