//! Commits a step and records it. The intent is on disk before the commit, so a kill in between loses nothing.

use std::collections::BTreeSet;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::check::{self, Outcome};
use super::record::{Rest, Touch};
use super::settings::{self, Commits};
use super::step_changes::{self, Extras};
use super::work::Phase;
use super::{Work, baseline, checkpoint, failure, metrics};
use crate::boundary::{Action, Answer};
use crate::error::Result;
use crate::format::iterative::CHANGELOG;
use crate::format::iterative::changelog::UNCOMMITTED;
use crate::format::iterative::state::{self, MANIFEST};
use crate::git::Git;
use crate::markdown::{inline_code, inline_text};
use crate::model::{Status, Step};
use crate::reply::say;
use crate::text::{clip, one_line, some_of};
use crate::tree;

/// A fix that adds more lines than this is a sign that the approach is wrong.
const FIX_LINES: usize = 10;
/// Hooks may run a whole test suite.
const COMMIT_TIMEOUT_MS: u32 = 600_000;
const MANIFEST_FILE: &str = "plans/ANCHORS.md";

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Completion {
    pub step: String,
    /// Why the files changed, for the commit and the changelog.
    pub subject: String,
    /// How the step was shown to be done. Empty when files are only added to it, or rolled back.
    pub proof: String,
    /// For a rollback: the steps that stay finished.
    pub keep_finished: Option<BTreeSet<String>>,
    pub head: Option<String>,
    pub files: Vec<Logged>,
    pub adopted: Vec<String>,
    pub lines_added: usize,
    pub has_anchors: bool,
    /// Another command finishes it, so what has changed since the commit need not be a hook's doing.
    pub was_killed: bool,
    /// To be said, and noted for the REFLECT report.
    pub warnings: Vec<String>,
    /// Only to be said.
    pub remarks: Vec<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Logged {
    pub path: String,
    pub operation: String,
    pub radius: String,
    pub decision: Option<String>,
    /// Before the commit, to tell what a hook changed.
    pub digest: String,
    pub is_untracked: bool,
    pub fate: Fate,
}

#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub enum Fate {
    Commit,
    /// It is in this commit already.
    Adopted(String),
    /// It also holds the user's work.
    Mixed,
    /// It is new, and not in the plan.
    Unlisted,
}

pub enum Proof<'a> {
    Check(&'a Outcome),
    Observed(&'a str),
    /// The step was done already.
    Earlier,
}

pub fn complete(work: &mut Work, step: &Step, proof: Proof, extras: &Extras, subject: Option<&str>) -> Result<()> {
    let subject = subject.map_or_else(|| subject_of(&step.title), one_line).replace(char::is_control, "");
    let mut completion = Completion { step: step.id.clone(), subject, ..Completion::default() };
    extras.log(work, &step.id)?;
    let commits = work.is_iterative() || extras.commit;
    if commits {
        step_changes::collect(work, &mut completion, extras, matches!(proof, Proof::Earlier))?;
    }

    let name = format!("step {}", step.id);
    let first_failure = work.record.failures.iter().find(|failure| failure.subject == name);
    let fix = first_failure.map_or(0, |failure| completion.lines_added.saturating_sub(failure.lines_added));
    if fix > FIX_LINES {
        completion.warnings.push(format!("10-line rule: the fix added {fix} lines; ask whether the approach is wrong"));
    }
    match proof {
        Proof::Check(outcome) => {
            outcome.remember(work, 0)?;
            completion.proof = format!("{}: {}", inline_code(&clip(&outcome.run.command, 200)), outcome.ending);
        }
        Proof::Observed(text) => {
            check::forget_failure(work, &name, "--observed", false)?;
            completion.proof = format!("observed: {}", one_line(text));
        }
        Proof::Earlier => {}
    }
    if !commits {
        say!(work.reply, "Step {} is done ({}).", step.id, clip(&completion.proof, 240));
        work.reply.data["step"] = step.id.as_str().into();
        return tick(work, &completion);
    }
    // What was said so far would be lost with this phase of the run.
    completion.remarks.extend(std::mem::take(&mut work.reply.text).lines().map(String::from));
    commit(work, completion)
}

/// A step's first clause, since the rest is usually detail that means little in a log.
fn subject_of(title: &str) -> String {
    const LONGEST: usize = 72;
    let ends = [". ", "; ", ": ", " — ", " (", ", in "].into_iter().filter_map(|mark| title.find(mark));
    let clause = ends.filter(|end| *end >= 15 && title.len() > LONGEST).min().map_or(title, |end| &title[..end]);
    clip(clause.trim_end_matches('.'), LONGEST)
}

impl Completion {
    fn to_commit(&self) -> Vec<String> {
        self.files.iter().filter(|file| file.fate == Fate::Commit).map(|file| file.path.clone()).collect()
    }

    fn tag(&self, work: &Work) -> Result<String> {
        let plan = work.tag();
        // A rollback must not look like the step's own commit to whoever searches the log for it.
        let step = if self.keep_finished.is_some() { "rollback".into() } else { format!("step-{}", self.step) };
        Ok(format!("[{plan}/iter-{}/{step}]", work.iteration()?))
    }

    /// The files of the commit, with the manifest if git does not ignore it.
    fn paths(&self, work: &Work) -> Result<Vec<String>> {
        let mut paths = self.to_commit();
        let pending = Git::new(&work.project.root, &["check-ignore", "-q", MANIFEST_FILE]);
        if self.has_anchors
            && work.project.workspace.kind(&crate::path::join(&work.project.root, MANIFEST_FILE))?.is_some()
            && pending.exit(work.project.workspace)?.is_some_and(|exit| exit.code == Some(1))
        {
            paths.push(MANIFEST_FILE.into());
        }
        Ok(paths)
    }
}

pub(super) fn commit(work: &mut Work, completion: Completion) -> Result<()> {
    let commits = settings::commits(&work.project)?;
    let manifest = crate::path::join(&work.project.root, MANIFEST_FILE);
    // The agent's own commit cannot hold the line that was only now written for its anchor.
    let lists_anchor = work.project.workspace.touched_files().iter().any(|(file, ..)| *file == manifest);
    if completion.to_commit().is_empty() && (!lists_anchor || completion.paths(work)?.is_empty()) {
        return finish(work, completion, Err(""));
    } else if !work.tree()?.in_git {
        return finish(work, completion, Err("there is no git repository"));
    }
    let message = match commits {
        Commits::None => return finish(work, completion, Err("commits are turned off")),
        Commits::Subject => format!("{} {}", completion.tag(work)?, completion.subject),
        Commits::Trailer => format!("{}\n\nPlan-Step: {}", completion.subject, completion.tag(work)?),
    };
    let root = &work.project.root;
    let paths = completion.paths(work)?;
    let is_known = |path: &&String| completion.files.iter().any(|file| file.path == **path && !file.is_untracked);
    let new: Vec<&String> = paths.iter().filter(|path| !is_known(path)).collect();
    let mut steps = Vec::new();
    steps.extend((!new.is_empty()).then(|| Git::new(root, &["add", "--intent-to-add"]).on_files(new)));
    // With --only, what the user has staged stays staged, and out of the commit.
    let commit = Git::new(root, &["commit", "--quiet", "--only", "--cleanup=whitespace", "-m", &message]);
    steps.push(commit.on_files(&paths).timeout(COMMIT_TIMEOUT_MS));
    work.record.pending = Some(completion);
    Err(work.act(Action::Run { processes: steps.into_iter().map(Git::into_process).collect() }, Phase::Committed))
}

/// Takes a pending commit to its end, whether this run began it or one that was killed.
pub(super) fn settle(work: &mut Work) -> Result<()> {
    let resumed = work.resumed.clone();
    let is_ours = matches!(resumed, Some((Phase::Committed | Phase::Tidied { .. } | Phase::Unstaged { .. }, _)));
    work.finished_commit = is_ours;
    if let Some((Phase::Unstaged { refusal }, _)) = &resumed {
        work.record.pending = None;
        work.reply.fail(refusal);
        return Ok(());
    }
    let Some(completion) = work.record.pending.clone() else { return Ok(()) };
    if let Some((Phase::Tidied { commit }, _)) = &resumed {
        work.resumed = None;
        return finish(work, completion, Ok(commit));
    }
    let tag = completion.tag(work)?;
    let mut made = tree::commits_between(&work.project, completion.head.as_deref(), work.tree()?.head.as_deref())?;
    let exit = match &resumed {
        Some((Phase::Committed, Answer::Exited(exit))) => Some(exit),
        _ => None,
    };
    // A hook may have rewritten the message of a commit that we saw succeed.
    made.retain(|commit| commit.message.contains(&tag) || exit.is_some_and(|exit| exit.code == Some(0)));
    let reset = |files: &[String]| {
        let process = Git::new(&work.project.root, &["reset", "--quiet"]).on_files(files).into_process();
        Action::Run { processes: if files.is_empty() { Vec::new() } else { vec![process] } }
    };
    if let Some(commit) = made.pop() {
        // A hook that formats and re-adds files leaves the real index behind the commit.
        let mut paths = BTreeSet::new();
        paths.extend(completion.paths(work)?);
        let added = some_of(commit.files.iter().filter(|file| paths.insert(file.to_string())));
        let action = reset(&paths.into_iter().collect::<Vec<_>>());
        if let Some(pending) = &mut work.record.pending {
            pending.was_killed = !is_ours;
            pending
                .warnings
                .extend((is_ours && !added.is_empty()).then(|| format!("a git hook added {added} to the commit")));
        }
        return Err(work.act(action, Phase::Tidied { commit: commit.short().into() }));
    }
    if !is_ours {
        return Ok(());
    }

    let output = exit.map_or("git could not be started".into(), |exit| {
        [&exit.stdout[..], &exit.stderr].concat().to_str_lossy().into_owned()
    });
    let lock_refused = output.contains("index.lock") && !output.contains("File exists");
    if lock_refused || output.contains("insufficient permission") || output.contains("Read-only file system") {
        return finish(work, completion, Err(".git is read-only"));
    }
    let lines: Vec<&str> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    let quoted: String =
        lines[lines.len().saturating_sub(15)..].iter().map(|line| format!("| {}\n", clip(line, 200))).collect();
    let refusal = format!(
        "git did not commit, so step {} is still open, with its work in place and no attempt lost:\n{quoted}{} \
         `step done --subject \"<text>\"` sets the subject.",
        completion.step,
        settings::commits(&work.project)?.describe()
    );
    let new: Vec<String> =
        completion.files.iter().filter(|file| file.is_untracked).map(|file| file.path.clone()).collect();
    let action = reset(&new);
    Err(work.act(action, Phase::Unstaged { refusal }))
}

/// `commit` is its hash, or why there is none.
fn finish(work: &mut Work, mut completion: Completion, commit: std::result::Result<&str, &str>) -> Result<()> {
    work.record.pending = None;
    if work.is_iterative() {
        write_logs(work, &completion, commit.ok())?;
    }
    let now = work.tree()?;
    let after = tree::digests(&work.project, if commit.is_ok() { completion.to_commit() } else { Vec::new() })?;
    let by_hook =
        completion.files.iter().filter(|file| after.get(&file.path).is_some_and(|digest| *digest != file.digest));
    let by_hook = some_of(by_hook.map(|file| &file.path));
    completion
        .warnings
        .extend((!by_hook.is_empty() && !completion.was_killed).then(|| format!("a git hook changed {by_hook}")));
    if work.is_iterative() {
        completion.warnings.extend(metrics::update_budget(work)?);
    }

    for file in &completion.files {
        // A new file that nobody has claimed is not the plan's to roll back.
        if file.fate != Fate::Unlisted {
            work.record.touches.push(Touch { path: file.path.clone(), by_user: false });
        }
        if file.fate != Fate::Mixed {
            work.record.carried.insert(file.path.clone());
        }
    }
    let is_step = !completion.proof.is_empty();
    move_baseline(work, &completion, &now, commit.is_ok())?;

    report(work, &completion, commit)?;
    if let Some(keep) = &completion.keep_finished {
        work.record.proofs.retain(|(step, _)| keep.contains(step));
        let reopen = |step: &mut Step| step.status = Status::Pending;
        work.update_steps(|steps| steps.iter_mut().filter(|step| !keep.contains(&step.id)).for_each(reopen))?;
    } else if is_step {
        tick(work, &completion)?;
    }
    Ok(())
}

/// Work that this completion did not cover, or that came after it, is the current step's.
fn move_baseline(work: &mut Work, completion: &Completion, now: &tree::Tree, is_committed: bool) -> Result<()> {
    let mut covered = BTreeSet::new();
    covered.extend(completion.files.iter().map(|file| &file.path));
    let (mut unfinished, mut theirs) = (BTreeSet::new(), BTreeSet::new());
    if let Some(rest) = &work.record.rest {
        unfinished = rest.ours.clone();
        theirs = now.differences_from(&work.project, &work.stored_tree(&rest.tree)?.unwrap_or_default())?;
    } else if completion.proof.is_empty() {
        let changes = baseline::changes(work)?;
        unfinished = changes.ours;
        baseline::note_theirs(work, changes.foreign);
    } else if let Some(id) = work.record.baseline.as_ref().filter(|_| is_committed) {
        // After a kill, the next step may have begun before this one is recorded.
        let (then, listed) = (work.stored_tree(id)?.unwrap_or_default(), work.listed()?);
        let is_new = |file: &&String| !then.dirty.contains_key(*file) && listed.holds(file);
        let is_work = |file: &&String| !work.is_check_output(file, &listed, now);
        unfinished.extend(now.dirty.keys().filter(is_new).filter(is_work).cloned());
        covered.clear();
    }
    unfinished.retain(|path| !covered.contains(path));
    theirs.retain(|path| !covered.contains(path));
    baseline::set(work, now.clone(), &unfinished, &theirs)?;
    if work.record.rest.is_some() {
        work.record.rest = Some(Rest { tree: work.store_tree(now)?, ours: unfinished });
    }
    Ok(())
}

fn tick(work: &mut Work, completion: &Completion) -> Result<()> {
    let steps = work.steps()?;
    let Some(step) = steps.iter().find(|step| step.id == completion.step) else { return Ok(()) };
    if work.is_iterative() && !work.state_file()?.failures_of(&step.id).is_empty() {
        let files = some_of(completion.files.iter().map(|file| &file.path));
        failure::log(
            work,
            step,
            "fixed",
            &format!("{} after changing {files} — {}", completion.proof, completion.subject),
        )?;
    }
    work.record.proofs.retain(|(step, _)| *step != completion.step);
    work.record.proofs.push((completion.step.clone(), completion.proof.clone()));
    work.model().set_status(work, step, Status::Done, &completion.proof)
}

fn write_logs(work: &Work, completion: &Completion, commit: Option<&str>) -> Result<()> {
    if completion.files.is_empty() {
        return Ok(());
    }
    let (time, iteration, step) = (work.project.workspace.now().timestamp(), work.iteration()?, &completion.step);
    let (mut changes, mut manifest) = (Vec::new(), Vec::new());
    for file in &completion.files {
        let commit = match &file.fate {
            Fate::Commit => commit,
            Fate::Adopted(hash) => Some(hash.as_str()),
            Fate::Mixed | Fate::Unlisted => None,
        };
        let Logged { operation, radius, .. } = file;
        let path = inline_text(&file.path).replace('|', "%7C");
        let (decision, reason) = (file.decision.as_deref().unwrap_or("-"), inline_text(&completion.subject));
        let hash = commit.unwrap_or(UNCOMMITTED);
        changes.push(format!(
            "{time} | iter-{iteration}/step-{step} | {hash} | {path} | {operation} | {radius} | {decision} | {reason}"
        ));
        let verb = [("CREATE", "CREATED"), ("DELETE", "DELETED"), ("REVERT", "REVERTED")]
            .into_iter()
            .find(|(op, _)| operation.starts_with(op));
        let (mark, place) = commit.map_or((" ", UNCOMMITTED.into()), |hash| ("x", format!("committed {hash}")));
        manifest.push(format!(
            "- [{mark}] {} — {} (step {step}, {place})",
            inline_code(&file.path),
            verb.map_or("MODIFIED", |(_, verb)| verb)
        ));
    }
    work.plan.edit(CHANGELOG, |_, edit| {
        edit.append_lines(changes.join("\n"));
    })?;
    work.edit_state(|_, edit| {
        edit.add_to(MANIFEST, &manifest.join("\n"), state::is_empty_list);
    })
}

/// PC-EXECUTE-STEP.
fn report(work: &mut Work, completion: &Completion, commit: std::result::Result<&str, &str>) -> Result<()> {
    let step = &completion.step;
    match &completion.keep_finished {
        Some(_) => say!(work.reply, "{}.", completion.subject),
        None if completion.proof.is_empty() => say!(work.reply, "Added to step {step}."),
        None => say!(work.reply, "[PC-EXECUTE-STEP] Step {step} is done ({}).", clip(&completion.proof, 240)),
    }
    let describe = |file: &Logged| match file.radius.starts_with("radius:HIGH") {
        true => format!("{} {} {}", file.path, file.operation, file.radius),
        false => format!("{} {}", file.path, file.operation),
    };
    let with_fate =
        |fate: Fate| some_of(completion.files.iter().filter(|file| file.fate == fate).map(|file| &file.path));
    let mut warnings = completion.warnings.clone();
    if completion.files.is_empty() {
        say!(work.reply, "No project file changed.");
        let step = work.steps()?.into_iter().find(|other| other.id == *step && !completion.proof.is_empty());
        let named = step.map(|step| checkpoint::files_of(work, &step)).transpose()?.unwrap_or_default();
        warnings.extend((!named.is_empty()).then(|| format!("it names {}, which did not change", some_of(named))));
    } else {
        say!(work.reply, "Files: {}", some_of(completion.files.iter().map(describe)));
    }
    if !completion.adopted.is_empty() {
        say!(work.reply, "Adopted commit(s): {}", some_of(&completion.adopted));
    }
    match commit {
        Ok(hash) => say!(work.reply, "Commit {hash}: {}", completion.subject),
        Err("") => {}
        Err(why) if completion.keep_finished.is_some() => say!(work.reply, "Left uncommitted: {why}."),
        Err(why) => {
            let diff = work.local(&format!("diffs/iter-{}-step-{step}.diff", work.iteration()?));
            say!(work.reply, "Left uncommitted: {why}. The diff is in {}.", work.project.workspace.shown(&diff));
        }
    }
    let (mixed, unlisted) = (with_fate(Fate::Mixed), with_fate(Fate::Unlisted));
    if !mixed.is_empty() && completion.keep_finished.is_none() {
        warnings.push(format!("left uncommitted, since they also hold the user's changes: {mixed}"));
    }
    if !unlisted.is_empty() {
        warnings.push(format!("drift: new files that the plan does not list were left uncommitted: {unlisted}"));
    }
    for warning in &warnings {
        say!(work.reply, "Note: {warning}.");
        work.note(&format!("step {step}: {warning}"))?;
    }
    completion.remarks.iter().for_each(|remark| work.reply.line(remark));
    if !mixed.is_empty() && completion.keep_finished.is_none() {
        let command = work.command(&format!("step done {step} --adopt <path> -m \"<why>\""));
        say!(work.reply, "If all of a file's changes are yours, or the user agrees: {command}");
    }
    if !unlisted.is_empty() {
        say!(work.reply, "To commit one: {}", work.command(&format!("step done {step} --also <path> -m \"<why>\"")));
    }
    if work.project.workspace.json.get() {
        work.reply.data["step"] = step.as_str().into();
        work.reply.data["commit"] = commit.ok().into();
        work.reply.data["files"] = completion.files.iter().map(|file| file.path.as_str()).collect();
    }
    Ok(())
}
