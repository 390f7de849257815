//! The user's yes, tied to what the plan said.

use super::readiness::{gaps_in_plan, missing_decision};
use super::{Work, baseline, checkpoint, settings, verification_file};
use crate::app::reply::say;
use crate::base::markdown::Document;
use crate::base::text::{Loose, clip, digest, one_line};
use crate::formats::iterative::state::{ITERATION, MANIFEST};
use crate::formats::iterative::{FINDINGS, PLAN, findings, plan, state, steps};
use crate::model::State;
use crate::model::limits::ITERATION_CAP;
use crate::world::error::{Result, Stop, refused};

pub const APPROVED: &str = "APPROVED";
/// The sections that the user agreed to. The others explain, and may be kept up to date.
const BINDING: [&str; 5] = [plan::GOAL, plan::FILES, plan::STEPS, plan::CRITERIA, plan::STRATEGY];
/// What goes into each of [`plan::SUPPLIED`].
const SUPPLIED_TEXTS: [&str; 2] = [
    "See findings.md and decisions.md.",
    "- Files added: 0/3 max\n- New abstractions (classes/modules/interfaces): 0/2 max\n- Lines added vs removed: +0/-0",
];
pub const VERSIONS_DIR: &str = "approved";

/// What the plan says, without ticks, cursors, spacing and line ends.
fn terms(document: &Document) -> Vec<String> {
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
    format!("{VERSIONS_DIR}/{}.md", hash.replace(|c: char| !c.is_ascii_hexdigit(), ""))
}

pub enum Approval {
    Holds(String),
    Never,
    /// With what has changed since.
    Void(String),
}

pub fn approved_hash(work: &Work) -> Result<Option<String>> {
    let file = work.state_file()?;
    // An approval is of one iteration, however that was entered.
    let marker = format!("(iter {},", file.counts().iteration());
    let latest = file.logged(APPROVED).pop().filter(|line| line.contains(&marker));
    Ok(latest.and_then(|line| line.split(' ').next()).map(String::from))
}

/// Whether plan.md has changed under the work that its approval allowed. In the other states it is being rewritten.
pub fn is_void(work: &Work) -> Result<bool> {
    let Some(approved) = approved_hash(work)? else { return Ok(false) };
    Ok(matches!(work.state()?, State::Execute | State::Reflect) && approved != hash(&*work.plan_file()?))
}

pub fn of(work: &Work) -> Result<Approval> {
    let Some(approved) = &approved_hash(work)? else { return Ok(Approval::Never) };
    let document = work.plan_file()?;
    if *approved == hash(&document) {
        return Ok(Approval::Holds(approved.into()));
    }
    let Some(old) = work.plan.read(&version_file(approved))? else { return Ok(Approval::Void(String::new())) };
    let (old, new) = (terms(&old).join("\n") + "\n", terms(&document).join("\n") + "\n");
    Ok(Approval::Void(difference(&old, &new)))
}

/// The first few lines that differ, each on a new line.
pub fn difference(old: &str, new: &str) -> String {
    let patch = crate::base::diff::Difference::between(PLAN, Some(old.as_bytes()), Some(new.as_bytes())).patch;
    let changed: Vec<&str> = patch.lines().skip(2).filter(|line| line.starts_with(['+', '-'])).collect();
    let mut shown: String =
        changed.iter().take(12).map(|line| format!("\n  {} {}", &line[..1], clip(&line[1..], 160))).collect();
    if changed.len() > 12 {
        shown += &format!("\n  … and {} more lines", changed.len() - 12);
    }
    shown
}

impl Approval {
    /// Why work may not go on, if so.
    pub fn obstacle(&self) -> Option<String> {
        match self {
            Self::Holds(_) => None,
            Self::Never => Some("no approval of this plan is on record".into()),
            Self::Void(difference) => Some(format!("plan.md has changed since it was approved{difference}")),
        }
    }
}

pub fn require(work: &Work) -> Result<String> {
    match of(work)? {
        Approval::Holds(hash) => Ok(hash),
        other => {
            let hint = format!("Show the user, and after their yes run {}.", work.command("approve"));
            Err(refused(other.obstacle().unwrap_or_default(), hint))
        }
    }
}

pub fn iteration_stop(work: &Work) -> Stop {
    let message = format!("iteration {ITERATION_CAP} may not run: five iterations have not met the goal");
    refused(
        message,
        format!("Agree smaller goals with the user, {} this plan, and start one for each.", work.command("close")),
    )
}

/// The user's yes to a plan of any format.
pub fn give(work: &mut Work, words: Option<&str>) -> Result<()> {
    work.model().approve(work, words)?;
    vouch_for_checks(work)
}

/// Lets `run --plan-checks` run the commands that the plan has now.
pub fn vouch_for_checks(work: &mut Work) -> Result<()> {
    work.record.approved_checks = crate::app::runner::checks_in(work)?;
    Ok(())
}

pub fn approve(work: &mut Work, words: Option<&str>) -> Result<()> {
    let state = work.require(&[State::Plan, State::Execute, State::Reflect], "approval")?;
    let starts_iteration = state == State::Plan;
    let iteration = (work.iteration()? + u32::from(starts_iteration)).max(1);
    if iteration >= ITERATION_CAP {
        return Err(iteration_stop(work));
    }
    let mut gaps = gaps_in_plan(work)?;
    if let Some((why, command)) = missing_decision(work, iteration)? {
        gaps.push(format!("{why}: {}", work.command(command)));
    }
    if starts_iteration && findings::indexed(&work.plan.read_or_seed(FINDINGS)?).len() < findings::MINIMUM {
        gaps.push(format!(
            "it rests on fewer than three findings: {}",
            work.command("finding \"<title>\" -m \"<text>\"")
        ));
    }
    if !gaps.is_empty() {
        let message = format!("{} cannot be approved yet:\n- {}", work.shown(PLAN), gaps.join("\n- "));
        return Err(refused(message, "Supply these, show the user the plan, and approve after their yes."));
    }
    let before = of(work)?;
    if !starts_iteration && before.obstacle().is_none() {
        say!(work.reply, "The approval still holds.");
        return Ok(());
    }

    super::strays::catch(work)?;
    complete_plan(work, iteration)?;
    let document = work.plan_file()?;
    let hash = hash(&document);
    work.plan.write(&version_file(&hash), document.edit().apply())?;
    if starts_iteration {
        work.move_to(State::Execute, "approved after PC-PLAN", "")?;
        begin_iteration(work, iteration)?;
    } else if let Approval::Void(difference) = before {
        work.note("the plan was changed and approved again")?;
        say!(work.reply, "Changed since the last approval:{difference}");
    }
    work.edit_state(|file, edit| file.set_field(edit, ITERATION, &iteration.to_string()))?;
    let said = words.map(|words| format!(": {words}")).unwrap_or_default();
    work.log(APPROVED, &format!("{hash} (iter {iteration}, {}){said}", work.project.workspace.now().timestamp()))?;
    work.update_steps(|_| {})?;
    verification_file::refresh(work, starts_iteration)?;

    say!(work.reply, "Approved {hash}, iteration {iteration}. {}", settings::commits(&work.project)?.describe());
    if state != State::Reflect && (starts_iteration || work.record.baseline.is_none()) {
        baseline::take_up(work)?;
        baseline::record_branch(work)?;
        checkpoint::take(work, "before the first step")?;
        work.announce(State::Execute);
    }
    super::strays::watch(work)
}

fn complete_plan(work: &Work, iteration: u32) -> Result<()> {
    work.plan.edit(PLAN, |document, edit| {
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
            if document.section(name).is_none_or(|section| {
                section.lines().all(|line| line.is_blank() || crate::formats::iterative::is_placeholder_line(&line))
            }) {
                edit.add_to(name, text, crate::formats::iterative::is_placeholder_line);
            }
        }
    })
}

fn begin_iteration(work: &mut Work, iteration: u32) -> Result<()> {
    work.record.evidence.clear();
    work.record.failures.clear();
    // A plan that was promoted begins with those of its finished steps.
    work.record.proofs.retain(|_| iteration == 1);
    work.edit_state(|file, edit| {
        file.reset_attempts(edit);
        file.set_field(edit, ITERATION, &iteration.to_string());
        file.set_field(edit, state::STEP, "N/A");
    })?;
    // The changelog keeps what earlier iterations changed.
    work.edit_state(|file, edit| match file.document.section(MANIFEST) {
        Some(section) => {
            edit.replace_body(&section, "- (no changes yet)");
        }
        None => {
            edit.append_lines(format!("## {MANIFEST}\n- (no changes yet)"));
        }
    })
}
