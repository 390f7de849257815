//! Edits made while the plan forbids any. Hooks do not see the shell, so the commands look afterwards.
//! Nothing shows who made such an edit, so it is named and put on record, and nothing is refused.

use std::collections::BTreeSet;

use super::approval::{self, Approval};
use super::record::TreeId;
use super::{Work, baseline};
use crate::app::reply::say;
use crate::base::text::some_of;
use crate::formats::iterative::plan;
use crate::formats::light;
use crate::model::{Format, State};
use crate::world::error::{Result, tolerate};
use crate::world::tree;
use crate::world::tree::{PathSet, Tree};

/// When edits are forbidden, if they are now.
fn ban(work: &Work) -> Result<Option<String>> {
    if work.plan.format == Format::Review || work.is_paused() {
        return Ok(None);
    } else if !work.is_iterative() {
        return Ok(ban_of_light(work)?.map(String::from));
    }
    Ok(match work.state()? {
        State::Close => None,
        State::Execute if work.state_file()?.counts().brake().is_some() => Some("past the leash or a brake".into()),
        State::Execute => approval::of(work)?.obstacle().map(|_| "without an approval".into()),
        state => Some(format!("in {state}")),
    })
}

fn ban_of_light(work: &Work) -> Result<Option<&'static str>> {
    let plan = work.light()?;
    Ok(match (plan.approval()?, work.current_step()?) {
        (approval, _) if approval == light::Approval::NotNeeded || plan.is_closed() => None,
        (approval, _) if approval.is_lacking() => Some("without an approval"),
        (_, Some(step)) => tolerate(work.view().require_no_brake(work, &step))?.err().map(|_| "past the leash"),
        (_, None) => plan.is_finished().then_some("in REFLECT"),
    })
}

/// Notes the tree, if this command leaves edits forbidden and that is not noted yet.
pub fn watch(work: &mut Work) -> Result<()> {
    if ban(work)?.is_none() {
        work.record.watched = None;
        let is_attested = work.plan.format.is_light() && work.light()?.approval()? == light::Approval::Holds;
        work.record.last_approved = if is_attested { stored_now(work)? } else { None };
    } else if work.record.watched.is_none() {
        work.record.watched = stored_now(work)?;
    }
    Ok(())
}

fn stored_now(work: &Work) -> Result<Option<TreeId>> {
    tolerate(work.tree())?.ok().map(|tree| work.store_tree(&tree)).transpose()
}

/// Puts the edits on record. For a command that may lift the ban or change it, which ends with [`watch`].
pub fn catch(work: &mut Work) -> Result<()> {
    if let Some(found) = find(work)? {
        work.note(&found)?;
        let advice = match work.record.watched.is_some() || work.is_iterative() {
            true => "If the edits are yours, take them back or tell the user; otherwise leave them",
            false => "If you made any of these edits after the plan changed, tell the user",
        };
        say!(work.reply, "Note: {found}. {advice}.");
    }
    (work.record.watched, work.record.last_approved) = (None, None);
    Ok(())
}

/// A line that names the files, if there are any.
pub fn find(work: &Work) -> Result<Option<String>> {
    let Some(when) = ban(work)? else { return Ok(None) };
    // The commands that need git refuse by themselves when it fails.
    let Ok(now) = tolerate(work.tree())? else { return Ok(None) };
    let (mut files, what) = match (&work.record.watched, &work.record.last_approved) {
        (Some(id), _) => (since(work, id, &now)?, format!("changed {when}, when no project file may change")),
        _ if work.is_iterative() => (beyond_approval(work)?, "changed with no approval that lists them".into()),
        // An edit by hand voids the approval at a moment that no command sees, and a light plan lists no files.
        (_, Some(id)) if work.light()?.approval()?.is_lacking() => {
            (since(work, id, &now)?, "changed since the approval was last seen to hold".into())
        }
        _ => return Ok(None),
    };
    let (listed, scope) = (work.listed()?, work.scope()?);
    files.retain(|file| {
        let is_concerned = listed.holds(file) || scope.holds(file);
        is_concerned && !work.is_check_output(file, &listed, &now) && !is_written_by_plankeep(file)
    });
    Ok((!files.is_empty()).then(|| format!("{what}: {}", some_of(files))))
}

fn since(work: &Work, id: &str, now: &Tree) -> Result<BTreeSet<String>> {
    let Some(then) = work.stored_tree(id)?.filter(|then| then.in_git == now.in_git) else { return Ok(BTreeSet::new()) };
    // What a pull or another branch brings is nobody's edit.
    let mut commits = tree::commits_between(&work.project, then.head.as_deref(), now.head.as_deref())?;
    commits.retain(|commit| then.branch == now.branch && !baseline::is_foreign(work, commit));
    let committed: Vec<String> = commits.into_iter().flat_map(|commit| commit.files).collect();
    now.changed_since(&work.project, &then, &committed)
}

/// An edit of plan.md voids its approval with no command to note the tree. So the open step's work is set against
/// the list that was approved.
fn beyond_approval(work: &Work) -> Result<BTreeSet<String>> {
    let is_void = work.state()? == State::Execute && matches!(approval::of(work)?, Approval::Void(_));
    let hash = approval::approved_hash(work)?.filter(|_| is_void && work.record.baseline.is_some());
    let approved = hash.map(|hash| work.plan.read(&approval::version_file(&hash))).transpose()?.flatten();
    let Some(approved) = approved else { return Ok(BTreeSet::new()) };
    let allowed = PathSet::of(plan::files(&approved).into_iter().chain(work.also_listed()?));
    let baseline::Changes { mut ours, mixed, .. } = baseline::changes(work)?;
    ours.extend(mixed);
    ours.retain(|file| !allowed.holds(file));
    Ok(ours)
}

fn is_written_by_plankeep(file: &str) -> bool {
    file == ".gitignore" || light::owns(file) || crate::app::install::installs(file)
}
