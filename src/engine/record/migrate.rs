//! Reads a record of format 1, which kept proofs and evidence in `record.json`, and some attempts in `history`.

use std::collections::{BTreeMap, BTreeSet};

use bstr::ByteSlice;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Checkpoint, FILE, damaged, load};
use crate::base::markdown::inline_code;
use crate::base::output;
use crate::base::text::backticked;
use crate::engine::{Work, baseline};
use crate::model::{Event, Evidence, Fact, Operation, Proof, Status};
use crate::world::error::Result;
use crate::world::git::Git;
use crate::world::tree::Tree;

pub const HISTORY: &str = "history";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Dropped {
    proofs: Vec<(String, String)>,
    evidence: Vec<Value>,
}

/// Works in memory. Nothing is written until a command has something of its own to record.
pub fn from_format_1(work: &mut Work) -> Result<()> {
    let (workspace, file) = (work.project.workspace, work.local(FILE));
    let (old, history) = (load::<Value>(workspace, &file)?, workspace.source(&work.local(HISTORY))?);
    if old.is_none() && history.is_none() {
        return Ok(());
    }
    let mut old = old.unwrap_or(json!({}));
    // Serde would take a list for a record whose fields are all missing.
    if !old.is_object() {
        return Err(damaged(workspace, &file, 1));
    }
    if let Some(pending) = old.get_mut("pending").filter(|pending| pending.is_object()) {
        convert_pending(pending);
    }
    let unreadable = |_| damaged(workspace, &file, 1);
    let dropped = Dropped::deserialize(&old).map_err(unreadable)?;
    work.record = serde_json::from_value(old).map_err(unreadable)?;

    let plan = work.plan()?;
    let mut events = from_history(work, &history.unwrap_or_default().to_str_lossy());
    let told = |step: Option<&str>, fact| Event::told(plan.iteration().max(1), step, "", fact);
    let checked = |id: &str, command: &str, ending: &str, passed| {
        let log = format!("checks/step-{}.log", id.replace(['/', '\\'], "-"));
        told(
            Some(id),
            Fact::Checked { command: command.into(), ending: ending.into(), passed, tree: String::new(), log },
        )
    };
    for run in &work.record.failures {
        events.extend(run.subject.strip_prefix("step ").map(|id| checked(id, &run.command, "", false)));
    }
    for (id, text) in &dropped.proofs {
        let Some(step) = plan.step(id).filter(|step| step.status == Status::Done) else { continue };
        let proof = parse_proof(text);
        if let Some(Proof::Check { command, ending }) = &proof {
            events.push(checked(id, command, ending, true));
        }
        events.push(told(Some(id), Fact::Done { subject: step.title.clone(), proof }));
    }
    // Format 1 kept no order between steps, so they are taken to have been worked on in the plan's.
    let positions: BTreeMap<&String, usize> = plan.steps.iter().map(|step| &step.id).zip(0..).collect();
    events.sort_by_key(|event| event.step.as_ref().and_then(|id| positions.get(id)).copied());
    for old in &dropped.evidence {
        let evidence = Evidence::deserialize(old).map_err(unreadable)?;
        let number =
            plan.criteria.iter().position(|text| *text == evidence.criterion).map_or(0, |position| position + 1);
        let fact = Fact::Verified(Evidence { log: format!("checks/criterion-{number}.log"), ..evidence });
        let [time, gist] = ["time", "gist"].map(|key| old[key].as_str().unwrap_or_default().to_string());
        events.push(Event { time, quote: Some(gist), ..told(None, fact) });
    }
    events.into_iter().try_for_each(|event| work.push_event(Event { actor: crate::engine::AGENT.into(), ..event }))?;
    if work.record.checkpoints.is_empty() && !work.can().stores_state {
        add_first_checkpoint(work, &dropped.proofs)?;
    }
    Ok(())
}

/// A commit that a kill interrupted.
fn convert_pending(pending: &mut Value) {
    let proof = pending["proof"].as_str().and_then(parse_proof);
    pending["proof"] = json!(proof);
    pending["remarks"] = json!([]);
    pending["is_commit_wanted"] = true.into();
    for file in pending["files"].as_array_mut().into_iter().flatten().filter(|file| file.is_object()) {
        file["operation"] = json!(Operation::parse(file["operation"].as_str().unwrap_or_default()));
    }
}

/// Reads what [`Proof`] prints.
fn parse_proof(text: &str) -> Option<Proof> {
    if let Some(seen) = text.strip_prefix("observed: ") {
        return Some(Proof::Observed(seen.into()));
    }
    let (span, ending) = text.rsplit_once("`: ")?;
    let ticks = span.bytes().take_while(|byte| *byte == b'`').count();
    Some(Proof::Check { command: span.get(ticks..span.len() + 1 - ticks)?.trim().into(), ending: ending.into() })
}

fn from_history(work: &mut Work, history: &str) -> Vec<Event> {
    // For each step: its failures, and the failed fixes since its first failure or the last retry.
    let mut counts: BTreeMap<&str, (usize, Option<usize>)> = BTreeMap::new();
    let mut events = Vec::new();
    for (word, rest) in history.lines().filter_map(|line| line.split_once(' ')) {
        let (step, text) = rest.split_once(' ').unwrap_or((rest, ""));
        let mut add = |step, fact, quote| events.push(Event { quote, ..Event::told(1, step, "", fact) });
        match word {
            "FAILED" => {
                let (tries, fixes) = counts.entry(step).or_default();
                (*tries, *fixes) = (*tries + 1, Some(fixes.map_or(0, |fixes| fixes + 1)));
                let plain = output::before_quote(text);
                let quote = text[plain.len()..].strip_prefix(" — ").map(String::from);
                add(Some(step), Fact::Failed { text: plain.into(), tries: *tries, fixes: fixes.unwrap_or(0) }, quote);
            }
            // Before any failure, a retry changed nothing.
            "RETRY" if counts.contains_key(step) => {
                counts.entry(step).or_default().1 = Some(0);
                add(Some(step), Fact::Retried { words: String::new() }, None);
            }
            "CONSENT" => {
                let parts = rest.split_once(", step ").and_then(|(_, rest)| rest.split_once("): "));
                if let Some(((step, title), words)) =
                    parts.and_then(|(key, words)| Some((key.split_once(", ")?, words)))
                {
                    add(Some(step), Fact::Consented { title: title.into(), words: words.into() }, None);
                }
            }
            "LESSON" => add(None, Fact::Lesson { text: rest.into() }, None),
            "ALSO" => work.record.also_listed.extend(backticked(rest).next().map(String::from)),
            "DRAFT" => work.record.is_draft_wanted = rest == "wanted",
            _ => {}
        }
    }
    events
}

/// Such a plan had no checkpoints, and moved its baseline only when it made a commit.
fn add_first_checkpoint(work: &mut Work, proofs: &[(String, String)]) -> Result<()> {
    let Some(mut tree) = work.baseline()? else { return Ok(()) };
    let position = |id: &str| proofs.iter().position(|(step, _)| step == id);
    let commits = step_commits(work, tree.head.as_deref())?;
    if let Some(first) = commits.last() {
        tree.head.clone_from(&first.parent);
    }
    // What these held is in the first commit's parent, or they were not there.
    for file in commits.iter().flat_map(|commit| &commit.files) {
        tree.listed.remove(file);
    }
    keep_adopted_files(work)?;
    let last_committed = commits.first().and_then(|commit| position(&commit.step));
    let steps = work.steps()?;
    let finished_before = |first_open: usize| -> BTreeSet<String> {
        let is_earlier = |id: &String| position(id).is_none_or(|position| position < first_open);
        steps.iter().filter(|step| step.is_finished()).map(|step| step.id.clone()).filter(is_earlier).collect()
    };
    work.record.before_baseline = Some(finished_before(last_committed.map_or(0, |last| last + 1)));
    let tree = Tree {
        dirty: tree.dirty.into_iter().filter(|(file, _)| !work.record.carried.contains(file)).collect(),
        ..tree
    };
    let tree = work.store_tree(&tree)?;
    work.record.checkpoints.push(Checkpoint {
        name: "cp-000-iter1".into(),
        tree,
        touches: 0,
        iteration: 1,
        finished: finished_before(0),
    });
    Ok(())
}

/// Nothing tells what the user had written in a file that `--adopt` took over, so no rollback may pass over it.
fn keep_adopted_files(work: &mut Work) -> Result<()> {
    if work.record.also_listed.is_empty() {
        return Ok(());
    }
    let mut notes = work.project.workspace.bytes(&work.location.file)?.unwrap_or_default().to_str_lossy().into_owned();
    for event in work.format().history(&work.location)? {
        if let Fact::Note { text } | Fact::Remark { text } = event.fact {
            notes += &text;
        }
    }
    let is_adopted =
        |file: &&String| notes.contains(&format!("took over the earlier changes to {}", inline_code(file)));
    let adopted = work.record.also_listed.iter().filter(is_adopted).cloned().collect();
    baseline::note_theirs(work, adopted);
    Ok(())
}

struct StepCommit {
    step: String,
    parent: Option<String>,
    files: Vec<String>,
}

/// The commits that the plan's steps made up to `head`, newest first.
fn step_commits(work: &Work, head: Option<&str>) -> Result<Vec<StepCommit>> {
    let mut touches: BTreeMap<&str, usize> = BTreeMap::new();
    for touch in work.record.touches.iter().filter(|touch| !touch.by_user) {
        *touches.entry(&touch.path).or_default() += 1;
    }
    let Some(head) = head.filter(|_| !touches.is_empty()) else { return Ok(Vec::new()) };
    let tag = format!("[{}/iter-1/step-", work.tag());
    let (grep, format) = (format!("--grep={tag}"), "--format=%x01%P%x02%B%x02");
    let args = ["log", "-F", &grep, format, "-z", "--name-only", "--no-renames", "--relative"];
    let log = Git::new(&work.project.root, &[&args[..], &["--end-of-options", head, "--"]].concat());
    let mut commits = Vec::new();
    for commit in log.output(work.project.workspace)?.unwrap_or_default().split('\x01').skip(1) {
        let [parents, message, files] = commit.splitn(3, '\x02').collect::<Vec<_>>()[..] else { break };
        // An earlier plan of the same name has the same tag, so the search ends where this plan's touches do.
        let mut ours = Vec::new();
        for file in files.trim_start_matches(['\0', '\n']).split('\0') {
            if let Some(left) = touches.get_mut(file).filter(|left| **left > 0) {
                *left -= 1;
                ours.push(file.to_string());
            }
        }
        let step = message.split_once(&tag).and_then(|(_, rest)| rest.split(']').next());
        let Some(step) = step.filter(|_| !ours.is_empty()) else { break };
        let parent = parents.split_whitespace().next().map(String::from);
        commits.push(StepCommit { step: step.into(), parent, files: ours });
    }
    Ok(commits)
}
