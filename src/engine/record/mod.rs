//! What the engine itself saw, in `plans/.local/<plan>/`. See `docs/files.md`.
//!
//! `events.jsonl` is the record of what happened. It holds no output, and nothing that ties it to this machine.
//! `record.json` is this machine's working state: what the next command needs to measure, finish or take back a step.

mod events;
mod migrate;

use std::collections::{BTreeMap, BTreeSet};

pub use events::{EVENTS, EventLog};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::engine::Work;
use crate::engine::completion::Completion;
use crate::engine::metrics::Round;
use crate::formats::Location;
use crate::model::{Evidence, Fact, Plan, Step};
use crate::world::error::{ErrorKind, Result, Stop, tolerate};
use crate::world::workspace::{Workspace, source_file};

pub const FILE: &str = "record.json";
/// What an unattended run keeps about the step that it is on.
pub const RUN_MEMO: &str = "attempt.json";
const FORMAT: u32 = 2;

/// The name of a stored [`crate::world::tree::Tree`].
pub type TreeId = String;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Record {
    pub format: u32,
    /// For a plan that is known only by its path: digests of its goal, and then of each step's title.
    pub outline: Vec<String>,
    /// The tree that the plan's unfinished work is measured from.
    pub baseline: Option<TreeId>,
    /// The steps whose work lies before that tree. None if all the finished ones' does.
    pub before_baseline: Option<BTreeSet<String>>,
    /// Each step that was started and is still open, with the tree at that moment, in the order of starting.
    pub started: Vec<(String, TreeId)>,
    /// Where tracking was suspended, on leaving EXECUTE or pausing. What changes after it is the user's.
    #[serde(alias = "rest")]
    pub suspended: Option<Suspended>,
    /// The tree since which edits have been forbidden.
    pub watched: Option<TreeId>,
    /// The tree when a command last left the approval holding, in a plan that lists no files.
    pub last_approved: Option<TreeId>,
    pub paused: bool,

    /// `run` has yet to draft the plan.
    pub is_draft_wanted: bool,
    /// The files that `--also` and `--adopt` have added to the plan's.
    pub also_listed: BTreeSet<String>,
    /// The files and folders that `--leave` has kept out of the step that is under way.
    pub left: BTreeSet<String>,
    /// Where the plan was last worked on, unless an approval has tied it to a branch.
    pub branch: Option<String>,
    /// Uncommitted files that hold only the plan's work.
    pub carried: BTreeSet<String>,
    /// Untracked files that a check wrote.
    pub check_made: BTreeSet<String>,
    /// Each change to a file since the first approval, in order.
    pub touches: Vec<Touch>,
    pub checkpoints: Vec<Checkpoint>,
    /// The last failed run of each check that has not passed since.
    pub failures: Vec<Run>,
    /// The checks that were started in the background and not yet collected.
    pub jobs: Vec<Run>,
    /// A line of a check's output, by the id of its event.
    pub quotes: BTreeMap<String, String>,
    pub rounds: Vec<Round>,
    /// The commands in the plan's steps when the user last approved it here. An approval in its files may be a clone's.
    pub approved_checks: BTreeSet<String>,
    /// A commit that was about to be made.
    pub pending: Option<Completion>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Suspended {
    pub tree: TreeId,
    /// The current step's changes until then.
    pub ours: BTreeSet<String>,
}

#[derive(Deserialize, Serialize)]
pub struct Touch {
    pub path: String,
    pub by_user: bool,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Checkpoint {
    pub name: String,
    pub tree: TreeId,
    /// How many touches came before it.
    pub touches: usize,
    pub iteration: u32,
    /// The steps that were finished.
    pub finished: BTreeSet<String>,
}

/// One run of a check.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Run {
    /// What it checks, such as `step 2`.
    pub subject: String,
    pub command: String,
    pub tree: TreeId,
    /// Names a job.
    pub token: String,
    /// The lines that the step had added when its check first failed.
    pub lines_added: usize,
}

/// Asks together for all that the record can consist of.
pub fn prefetch(location: &Location) {
    [FILE, migrate::HISTORY].iter().for_each(|name| location.workspace.want(source_file(&location.local(name))));
}

pub(super) fn read_into(work: &mut Work) -> Result<()> {
    #[derive(Deserialize)]
    struct Version {
        #[serde(default)]
        format: u32,
    }
    let (workspace, file) = (work.project.workspace, work.local(FILE));
    prefetch(&work.location);
    work.events.replace(EventLog::default());
    let bytes = workspace.source(&file)?.unwrap_or_default();
    if let Ok(record @ Record { format: FORMAT, .. }) = serde_json::from_slice(&bytes) {
        (work.record, work.record_as_read) = (record, bytes.to_vec());
        if is_of_another_plan(work)? {
            work.record = Record::default();
            work.record_as_read = to_json(&work.record);
            work.events.replace(EventLog::replacing());
        }
        return Ok(());
    }
    // Another format may give any field another shape, so only its number is read.
    match load(workspace, &file)?.map_or(0, |version: Version| version.format) {
        FORMAT => work.record = load(workspace, &file)?.unwrap_or_default(),
        later if later > FORMAT => {
            let message = format!("{} was written by a newer plankeep", workspace.shown(&file));
            return Err(ErrorKind::Unreadable.stop(message, "Upgrade this one."));
        }
        _ => migrate::from_format_1(work)?,
    }
    work.record_as_read = to_json(&work.record);
    Ok(())
}

fn outline(plan: &Plan) -> Vec<String> {
    let texts =
        [plan.goal.as_deref().unwrap_or_default()].into_iter().chain(plan.steps.iter().map(|step| &*step.title));
    texts.map(|text| format!("{:x}", xxhash_rust::xxh64::xxh64(text.as_bytes(), 0))).collect()
}

/// Whether a new plan was written in this one's place: its progress is gone, and its goal or all its steps are others.
fn is_of_another_plan(work: &Work) -> Result<bool> {
    let Some((goal, titles)) = work.record.outline.split_first() else { return Ok(false) };
    let Ok(plan) = tolerate(work.plan())? else { return Ok(false) };
    let (now, titles) = (outline(&plan), BTreeSet::from_iter(titles));
    let has_new_steps = !titles.is_empty() && now.len() > 1 && now[1..].iter().all(|title| !titles.contains(title));
    let had_progress = work.record.before_baseline.as_ref().is_some_and(|finished| !finished.is_empty());
    Ok(had_progress && !plan.steps.iter().any(Step::is_finished) && (now[0] != *goal || has_new_steps))
}

/// A record of format 1 becomes one of format 2 here, in the same change as the command's other writes.
pub(super) fn save(work: &mut Work) -> Result<()> {
    if !work.has_record || !work.events.borrow().has_news() && to_json(&work.record) == work.record_as_read {
        return Ok(());
    }
    events::save(work)?;
    work.record.format = FORMAT;
    if !work.location.has_id
        && let Ok(plan) = tolerate(work.plan())?
    {
        work.record.outline = outline(&plan);
    }
    work.record_as_read = to_json(&work.record);
    work.project.workspace.remove(&work.local(migrate::HISTORY))?;
    work.project.workspace.write_source(&work.local(FILE), work.record_as_read.clone())?;
    work.project.hide_local_files()
}

/// Drops the record, since another plan may take this one's place.
pub fn forget(work: &mut Work) -> Result<()> {
    work.record = Record::default();
    work.record_as_read = to_json(&work.record);
    work.events.replace(EventLog::default());
    let names = [FILE, EVENTS, migrate::HISTORY, RUN_MEMO, super::comments::FILE];
    names.iter().for_each(|name| work.project.workspace.want(source_file(&work.local(name))));
    names.iter().try_for_each(|name| work.project.workspace.remove(&work.local(name)))
}

/// Hands the events, with the output and diffs that they name, to the plan at its new place. The rest is dropped.
pub(super) fn move_to(work: &mut Work, place: &Location) -> Result<()> {
    work.project.workspace.write_source(&place.local(EVENTS), events::to_lines(&work.events()?))?;
    let (workspace, events) = (work.project.workspace, work.events()?);
    let named = |event: &crate::model::Event| match &event.fact {
        Fact::Checked { log, .. } | Fact::Verified(Evidence { log, .. }) => {
            Some(log.clone()).filter(|log| log.starts_with("checks/") && !log.contains(".."))
        }
        Fact::Done { .. } => Some(super::completion::diff_file(event.iteration, event.step.as_ref()?)),
        _ => None,
    };
    let names: BTreeSet<String> = events.iter().filter_map(named).collect();
    names.iter().for_each(|name| {
        [work.local(name), place.local(name)].iter().for_each(|file| workspace.want(source_file(file)))
    });
    for name in &names {
        workspace
            .source(&work.local(name))?
            .map_or(Ok(()), |bytes| workspace.write_source(&place.local(name), bytes))?;
    }
    work.project.hide_local_files()?;
    forget(work)
}

pub fn load<T: DeserializeOwned>(workspace: &Workspace, path: &str) -> Result<Option<T>> {
    let Some(bytes) = workspace.source(path)? else { return Ok(None) };
    serde_json::from_slice(&bytes).map(Some).map_err(|error| damaged(workspace, path, error.line()))
}

fn damaged(workspace: &Workspace, path: &str, line: usize) -> Stop {
    let message = format!("cannot read {}: it is damaged at line {line}", workspace.shown(path));
    ErrorKind::Unreadable.stop(message, "Mend it, or delete it. The plan stays, and its checks have to be run again.")
}

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("plain data")
}
