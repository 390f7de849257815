//! What a step changed: measured, scored, and sorted into what is committed and what is not.

use std::collections::BTreeSet;

use super::{ChangedFile, Completion, Fate};
use crate::base::diff::Difference;
use crate::base::markdown::inline_code;
use crate::base::path;
use crate::base::text::some_of;
use crate::engine::baseline::{self, Changes};
use crate::engine::copies::{self, Held};
use crate::engine::ownership::{Owner, Owners};
use crate::engine::{Remark, Work, started};
use crate::knowledge::memory::sources::AnchoredFile;
use crate::knowledge::memory::{anchor_refs, comment_style, sources};
use crate::knowledge::radius;
use crate::knowledge::radius::Radius;
use crate::model::{Fact, Operation, Step};
use crate::world::boundary::Bytes;
use crate::world::error::{Result, refused, tolerate};
use crate::world::tree::{ABSENT, FOLDER, Tree};
use crate::world::workspace::{plan_file, source_file};

/// Scoring runs git once a file, so a sweeping change is not scored.
const MOST_SCORED: usize = 60;

/// Files that the step may commit although the rules would leave them.
#[derive(Default)]
pub struct Extras {
    /// Not in the plan's list.
    pub also: Vec<String>,
    /// Holding changes from before the step.
    pub adopt: Vec<String>,
    /// Not the step's work.
    pub leave: Vec<String>,
    pub why: String,
    /// Asks for a commit, in a format that makes none by itself.
    pub commit: bool,
}

impl Extras {
    pub fn is_empty(&self) -> bool {
        self.also.is_empty() && self.adopt.is_empty()
    }

    /// Makes them part of the plan's files, on record.
    pub fn list(&self, work: &mut Work, step: &str) -> Result<()> {
        let listed = work.listed()?;
        for file in self.also.iter().chain(&self.adopt).filter(|file| !listed.spells_out(file)) {
            work.record.also_listed.insert(file.clone());
            work.log(Some(step), Fact::Listed { path: file.clone() })?;
            work.note(&format!("step {step} also needed {}: {}", inline_code(file), self.why))?;
        }
        Ok(())
    }

    pub fn log(&self, work: &mut Work, step: &str) -> Result<()> {
        self.list(work, step)?;
        for file in &self.adopt {
            work.note(&format!("step {step} took over the earlier changes to {}: {}", inline_code(file), self.why))?;
        }
        Ok(())
    }
}

/// Whether a file existed before and after, and how its lines differ.
pub struct Measured {
    pub existed: bool,
    pub exists: bool,
    pub difference: Difference,
    before: Option<Bytes>,
}

pub fn measure(work: &Work, then: &Tree, files: &[&String]) -> Result<Vec<Measured>> {
    files.iter().for_each(|file| work.project.workspace.want(plan_file(&path::join(&work.project.root, file))));
    let digests = crate::world::tree::digests(&work.project, files.iter().map(|file| file.to_string()).collect())?;
    let measure = |(file, held): (&&String, Held)| {
        let (digest, before) = (digests.get(*file).map_or(ABSENT, String::as_str), held.bytes().cloned());
        // A folder that was no file before is a submodule.
        let exists = digest != ABSENT && (digest != FOLDER || before.is_none());
        let after = tolerate(work.project.own_file(file))?.ok().or((!exists).then_some(None));
        let difference = match after.filter(|_| !matches!(held, Held::Unknown)) {
            Some(after) => Difference::between(file, before.as_deref(), after.as_deref()),
            None => Difference {
                patch: format!("{file} changed, but its lines could not be compared\n"),
                ..Difference::default()
            },
        };
        Ok(Measured { existed: !matches!(held, Held::Nothing), exists, difference, before })
    };
    files.iter().zip(copies::contents_in(work, then, files)?).map(measure).collect()
}

pub fn lines_added(work: &Work) -> Result<usize> {
    let Changes { baseline, ours, mixed, .. } = baseline::changes(work)?;
    let owners = Owners::of(work, None)?;
    let files: Vec<&String> =
        ours.iter().chain(&mixed).filter(|file| matches!(owners.of_file(file), Owner::Step | Owner::Unknown)).collect();
    Ok(measure(work, &baseline, &files)?.iter().map(|file| file.difference.added.len()).sum())
}

/// Fills in the files of a step that is done, saves its diff, and brings its anchors on record.
pub fn collect(work: &mut Work, step: &Step, completion: &mut Completion, extras: &Extras) -> Result<()> {
    let (changes, only_extras) = (baseline::changes(work)?, completion.proof.is_none());
    completion.left = started::held_by_others(work, step, &changes)?;
    let Changes { mut baseline, now, mut ours, mut mixed, commits, foreign, ignored, moved } = changes;
    let owners = Owners::of(work, Some(step))?;
    let theirs: BTreeSet<String> = ours
        .iter()
        .chain(&mixed)
        .chain(&work.record.carried)
        .filter(|file| owners.of_file(file) == Owner::SomeoneElse && now.dirty.contains_key(*file))
        .cloned()
        .collect();
    for file in &theirs {
        ours.remove(file);
        mixed.remove(file);
        work.record.carried.remove(file);
    }
    completion.warnings.extend((!theirs.is_empty()).then(|| format!("left as someone else's: {}", some_of(&theirs))));
    baseline::note_theirs(work, foreign.into_iter().chain(moved).chain(theirs).collect());
    work.record.left.clear();

    let (also, adopt) =
        (crate::world::tree::PathSet::of(extras.also.clone()), crate::world::tree::PathSet::of(extras.adopt.clone()));
    completion.left.retain(|file, _| !also.holds(file) && !adopt.holds(file));
    [&mut ours, &mut mixed].into_iter().for_each(|files| files.retain(|file| !completion.left.contains_key(file)));
    // A commit on request also takes what earlier steps left uncommitted.
    let takes_earlier = extras.commit && !only_extras && !work.can().commits_steps;
    for file in now.dirty.keys().filter(|file| now.in_git && !completion.left.contains_key(*file)) {
        let (is_carried, is_also) = (work.record.carried.contains(file), also.holds(file));
        let was_left_out = is_carried && (is_also || takes_earlier) || is_also && work.record.check_made.contains(file);
        if was_left_out || adopt.holds(file) {
            mixed.remove(file);
            ours.insert(file.clone());
            baseline.dirty.remove(file);
            baseline.listed.remove(file);
            work.record.check_made.remove(file);
        } else if also.holds(file) && baseline.dirty.contains_key(file) {
            mixed.insert(file.clone());
        }
    }
    if only_extras {
        ours.retain(|file| also.holds(file) || adopt.holds(file));
        mixed.clear();
        if ours.is_empty() {
            return Err(refused(
                format!("step {} is done, and those files hold nothing to add to it", completion.step),
                "Check the paths. Changes from before the step need --adopt.",
            ));
        }
    }

    let (work, owners) = (&*work, Owners::of(work, Some(step))?);
    // They are not even read, since there may be thousands.
    let is_unclaimed = |file: &String| {
        let owner = owners.of_file(file);
        let is_answered = adopt.holds(file) || also.holds(file) && owner != Owner::Nobody;
        // To untrack a file commits nothing that it holds.
        now.in_git
            && now.dirty.contains_key(file)
            && owner != Owner::Step
            && !is_answered
            && !now.dropped.contains(file)
    };
    completion.unclaimed = ours.extract_if(.., is_unclaimed).collect();
    let files: Vec<&String> = ours.iter().chain(&mixed).collect();
    let absolute: Vec<String> = files.iter().map(|file| path::join(&work.project.root, file)).collect();
    let radii = match baseline.head.as_deref() {
        _ if !completion.is_commit_wanted => files.iter().map(|_| Radius::Unknown("no-commit")).collect(),
        _ if files.len() > MOST_SCORED => files.iter().map(|_| Radius::Unknown("too-many-files")).collect(),
        _ if !now.in_git => files.iter().map(|_| Radius::Unknown("no-git")).collect(),
        _ if files.is_empty() => Vec::new(),
        head => radius::of_changes(work.project.workspace, Some(&work.project), &absolute, head.unwrap_or("HEAD"))?,
    };

    absolute
        .iter()
        .filter(|file| comment_style::of(file).is_some())
        .for_each(|file| work.project.workspace.want(source_file(file)));
    let (mut patch, mut anchored, mut unplanned) = (String::new(), Vec::new(), BTreeSet::new());
    let at_head =
        crate::world::tree::contents_at(&work.project, now.head.as_deref().filter(|_| !commits.is_empty()), &files)?;
    let mut untracked = Vec::new();
    for (((file, mut measured), radius), at_head) in
        files.iter().zip(measure(work, &baseline, &files)?).zip(radii).zip(at_head)
    {
        let by_hand = commits.iter().rfind(|commit| commit.files.contains(file));
        let was_tracked = measured.existed && !baseline.untracked.contains(*file);
        let was_dropped_by_hand = by_hand.is_some() && at_head.is_none() && was_tracked && measured.exists;
        let is_dropped = was_dropped_by_hand || now.dropped.contains(*file);
        if is_dropped && measured.exists {
            untracked.push(*file);
            measured.exists = false;
            measured.difference = Difference::between(file, measured.before.as_deref(), None);
        }
        let fate = match by_hand {
            _ if ignored.contains(*file) => Fate::Ignored,
            Some(commit) if was_dropped_by_hand || !now.dirty.contains_key(*file) => {
                Fate::Adopted(commit.short().into())
            }
            _ if mixed.contains(*file) => Fate::Mixed,

            _ => Fate::Commit,
        };
        if owners.of_file(file) != Owner::Step {
            unplanned.insert(*file);
        }
        let is_shared = fate != Fate::Ignored && !work.is_seldom_work(file);
        let anchors = if is_shared && measured.exists && comment_style::of(file).is_some() {
            sources::anchors_in(&work.project, file)?
        } else {
            None
        };
        let anchors = anchors.unwrap_or_default();
        let decision =
            anchors.iter().find(|a| a.prefix == work.location.name && measured.difference.added.contains(&a.line));
        let (added, removed) = (measured.difference.added.len(), measured.difference.removed);
        let operation = match (measured.existed, measured.exists) {
            (false, false) => continue,
            (false, true) => Operation::Create(added),
            (true, false) => Operation::Delete(removed),
            (true, true) => Operation::Edit(added, removed),
        };
        completion.lines_added += added;
        completion.files.push(ChangedFile {
            path: file.to_string(),
            operation,
            radius: radius.to_string(),
            decision: decision.map(|anchor| anchor.id.clone()),
            digest: now.dirty.get(*file).cloned().unwrap_or_default(),
            is_untracked: now.untracked.contains(*file),
            is_dropped,
            fate,
        });
        // The others may be secrets, and a diff is shown and exported.
        patch += if is_shared { &measured.difference.patch } else { "" };
        anchored.push(AnchoredFile { path: file.to_string(), anchors });
    }
    if !untracked.is_empty() {
        completion.warnings.push(format!("taken out of git, and still on disk: {}", some_of(&untracked)));
        if untracked.iter().any(|file| now.untracked.contains(*file)) {
            completion.remarks.push(Remark::Untracked);
        }
    }
    completion.head = now.head.clone();
    let adopted =
        commits.iter().filter(|commit| commit.files.iter().any(|file| ours.contains(file) || mixed.contains(file)));
    completion.adopted = adopted.map(|commit| commit.short().into()).collect();
    if !patch.is_empty() && !only_extras {
        let name = super::diff_file(work.iteration()?, &step.id);
        work.project.workspace.overwrite(&work.local(&name), patch)?;
    }
    if !unplanned.is_empty() && work.can().lists_files {
        completion.warnings.push(format!("drift: not in the plan's files: {}", some_of(unplanned)));
    }
    if anchored.iter().flat_map(|file| &file.anchors).any(|anchor| anchor.prefix == work.location.name) {
        completion.has_anchors = true;
        let orphans = anchor_refs::update(&work.project, &work.location, &anchored)?;
        if !orphans.is_empty() {
            completion.warnings.push(format!("anchors that name no decision: {}", some_of(orphans)));
        }
    }
    Ok(())
}
