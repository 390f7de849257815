//! Edits made while the plan forbids any. Hooks do not see the shell, so the commands look afterwards.
//! Nothing shows who made such an edit, so it is named and put on record, and nothing is refused.

use std::collections::BTreeSet;
use std::fmt;

use super::edit_guard::{Ban, ban};
use super::record::TreeId;
use super::{Outcome, Work, approval, baseline};
use crate::base::text::some_of;
use crate::formats::locate;
use crate::model::Approval;
use crate::model::limits::Brake;
use crate::world::error::{Result, tolerate};
use crate::world::tree::{self, Tree};

pub struct ForbiddenEdits {
    pub files: BTreeSet<String>,
    pub when: When,
}

pub enum When {
    Under(Ban),
    /// An edit of the plan by hand voids its approval at a moment that no command sees. These two cover that gap.
    NotInApprovedList,
    SinceApprovalLastHeld,
}

/// As the record has it.
impl fmt::Display for ForbiddenEdits {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const RULE: &str = "when no project file may change";
        let when = match self.when {
            When::Under(Ban::InState(state)) => format!("in {state}, {RULE}"),
            When::Under(Ban::NoApproval) => format!("without an approval, {RULE}"),
            When::Under(Ban::Brake(Brake::Leash)) => format!("past the leash, {RULE}"),
            When::Under(Ban::Brake(_)) => format!("past a brake, {RULE}"),
            When::NotInApprovedList => "with no approval that lists them".into(),
            When::SinceApprovalLastHeld => "since the approval was last seen to hold".into(),
        };
        write!(formatter, "changed {when}: {}", some_of(&self.files))
    }
}

/// Notes the tree, if this command leaves edits forbidden and that is not noted yet.
pub fn watch(work: &mut Work) -> Result<()> {
    if ban(work)?.is_none() {
        let is_guarded =
            work.can().changes_project && !work.can().lists_files && approval::standing(work)? == Approval::Holds;
        (work.record.watched, work.record.last_approved) = (None, if is_guarded { stored_now(work)? } else { None });
    } else if work.record.watched.is_none() {
        work.record.watched = stored_now(work)?;
    }
    Ok(())
}

fn stored_now(work: &Work) -> Result<Option<TreeId>> {
    tolerate(work.tree())?.ok().map(|tree| work.store_tree(&tree)).transpose()
}

/// Puts the edits on record. For a command that may lift the ban or change it, which ends with [`watch`].
pub fn record(work: &mut Work) -> Result<()> {
    if let Some(found) = find(work)? {
        work.note(&found.to_string())?;
        work.tell(Outcome::ForbiddenEdits(found));
    }
    (work.record.watched, work.record.last_approved) = (None, None);
    Ok(())
}

pub fn find(work: &Work) -> Result<Option<ForbiddenEdits>> {
    let Some(ban) = ban(work)? else { return Ok(None) };
    // The commands that need git refuse by themselves when it fails.
    let Ok(now) = tolerate(work.tree())? else { return Ok(None) };
    let (mut files, when) = match (&work.record.watched, &work.record.last_approved) {
        (Some(id), _) => (since(work, id, &now)?, When::Under(ban)),
        _ if ban != Ban::NoApproval => return Ok(None),
        (_, Some(id)) => (since(work, id, &now)?, When::SinceApprovalLastHeld),
        _ => (beyond_approval(work)?, When::NotInApprovedList),
    };
    let (listed, scope) = (work.listed()?, work.scope()?);
    let is_ours = |file: &str| file == ".gitignore" || locate::is_plan_file(file) || (work.frontend.installs)(file);
    files.retain(|file| {
        (listed.holds(file) || scope.holds(file)) && !work.is_check_output(file, &listed, &now) && !is_ours(file)
    });
    Ok((!files.is_empty()).then_some(ForbiddenEdits { files, when }))
}

fn since(work: &Work, id: &str, now: &Tree) -> Result<BTreeSet<String>> {
    let Some(then) = work.stored_tree(id)?.filter(|then| then.in_git == now.in_git) else { return Ok(BTreeSet::new()) };
    // What a pull or another branch brings is nobody's edit.
    let mut commits = tree::commits_between(&work.project, then.head.as_deref(), now.head.as_deref())?;
    commits.retain(|commit| then.branch == now.branch && !baseline::is_foreign(work, commit));
    let committed: Vec<String> = commits.into_iter().flat_map(|commit| commit.files).collect();
    now.changed_since(&work.project, &then, &committed)
}

/// The open step's work, set against the list of files that was approved.
fn beyond_approval(work: &Work) -> Result<BTreeSet<String>> {
    let is_measured = work.can().lists_files && work.record.baseline.is_some();
    let Some(approved) = work.format().approved_version(&work.location)?.filter(|_| is_measured) else {
        return Ok(BTreeSet::new());
    };
    let (allowed, changes) = (work.listed_with(approved.files)?, baseline::changes(work)?);
    Ok(changes.ours.into_iter().chain(changes.mixed).filter(|file| !allowed.holds(file)).collect())
}
