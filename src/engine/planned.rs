//! The checks that a plan gives for its steps and criteria. Any other proof of these is a substitute.

use std::collections::BTreeSet;

use super::check::Check;
use super::steps::Trial;
use super::{Refusal, Work, approval};
use crate::base::markdown::inline_code;
use crate::base::text::{backticked, clip};
use crate::model::{Approval, Step};
use crate::world::error::Result;

const LABEL: &str = "check:";

/// The command in backticks after `Check:`, and the text before that word.
fn split(text: &str) -> Option<(&str, &str)> {
    text.to_ascii_lowercase().match_indices(LABEL).find_map(|(start, _)| {
        let rest = &text[start + LABEL.len()..];
        let is_label = !text[..start].ends_with(char::is_alphanumeric)
            && rest.trim_start_matches(['*', '_', ' ']).starts_with('`');
        backticked(rest).next().filter(|_| is_label).map(|command| (command, &text[..start]))
    })
}

pub fn in_text(text: &str) -> Option<&str> {
    split(text).map(|(command, _)| command)
}

pub fn without_check(text: &str) -> &str {
    split(text)
        .map(|(_, before)| before.trim_end_matches([' ', '*', '_', '(', '—', '-']))
        .filter(|before| !before.is_empty())
        .unwrap_or(text)
}

pub fn of_step(work: &Work, step: &Step) -> Result<Option<String>> {
    let plan = work.plan()?;
    let detail: Vec<&str> = plan.document.lines_in(step.detail.clone()).map(|line| line.text.trim()).collect();
    Ok(in_text(&[&step.title, " ", &detail.join(" ")].concat()).map(String::from))
}

/// Every command that the plan gives.
pub fn all(work: &Work) -> Result<BTreeSet<String>> {
    let plan = work.plan()?;
    let of_steps = plan.steps.iter().filter_map(|step| of_step(work, step).transpose());
    of_steps.chain(plan.criteria.iter().filter_map(|text| Some(Ok(in_text(text)?.into())))).collect()
}

/// Whether the user has approved this command on this machine. An approval in the plan's files may be a clone's.
pub fn may_run(work: &Work, command: &str) -> Result<bool> {
    Ok(approval::standing(work)? == Approval::Holds && work.record.approved_checks.contains(command))
}

/// The plan's command as a check with these options, or a refusal if it may not run.
pub fn approved(work: &Work, command: &str, options: Check) -> Result<Check> {
    work.project.require_own_local_files()?;
    if !may_run(work, command)? {
        return Err(work.refuse(Refusal::CheckNotApproved(command.into())));
    }
    let Check { words, shell_line, .. } = parse(work, command);
    Ok(Check { words, shell_line, in_root: true, ..options })
}

/// It needs a shell only if it has a character that a shell would act on.
pub fn parse(work: &Work, command: &str) -> Check {
    // On Windows a backslash is part of a path.
    let escaped = if work.project.workspace.request.windows { command.replace('\\', "\\\\") } else { command.into() };
    let needs_shell = command.contains(['|', '&', ';', '<', '>', '$', '*', '?', '(', '~', '!', '`']);
    match shlex::split(&escaped).filter(|_| !needs_shell) {
        Some(words) => Check { words, ..Check::default() },
        None => Check { shell_line: Some(command.into()), ..Check::default() },
    }
}

/// Whether this check is something else than the plan's command, run from the project's root.
pub fn differs(work: &Work, command: &str, check: &Check) -> bool {
    let is_same = match &check.shell_line {
        Some(line) => line.trim() == command,
        None => parse(work, command).words == check.words,
    };
    let is_in_root = check.in_root || work.project.workspace.request.cwd == work.project.root;
    !is_same || !is_in_root || check.expect_fail.is_some()
}

pub fn note_substitute(work: &Work, step: &Step, trial: &Trial) -> Result<()> {
    let Some(command) = of_step(work, step)? else { return Ok(()) };
    let used = match trial {
        Trial::Run(check) if !differs(work, &command, check) => return Ok(()),
        Trial::Run(check) => inline_code(&clip(&check.shown(), 200)),
        Trial::Observed(_) => "an observation".into(),
    };
    work.note(&format!("step {}: {used} was a substitute for the plan's check", step.id))
}
