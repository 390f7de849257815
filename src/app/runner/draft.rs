//! From a goal to a plan that waits for the user's approval.

use serde::{Deserialize, Serialize};

use super::agent::Ending;
use super::guard::Copies;
use super::{Runner, Stage, prompt};
use crate::app::render;
use crate::app::reply::{Reply, say};
use crate::base::text::{shell_word, some_of};
use crate::engine::record::TreeId;
use crate::engine::{Outcome, Screen, Work, approval, moves, notes};
use crate::formats::Role;
use crate::model::limits::LEASH;
use crate::model::{Decision, Edit, Finding, State, Step};
use crate::world::boundary::Answer;
use crate::world::error::{Result, tolerate};

/// Where the agent leaves what the engine is to record, since it may not be allowed to run commands.
const NOTES: &str = "draft-notes.md";

#[derive(Clone, Deserialize, Serialize)]
pub struct Sitting {
    failures: usize,
    tree: TreeId,
    plan: String,
    /// What would say that the plan is approved.
    books: Copies,
}

/// A plan that needs no approval of itself is made to need one.
pub fn mark(work: &mut Work) -> Result<()> {
    work.offer(Edit::RequireApproval)?;
    work.record.is_draft_wanted = !work.can().stores_state;
    work.save()
}

pub fn is_wanted(work: &Work) -> Result<bool> {
    if !work.can().stores_state {
        return Ok(work.record.is_draft_wanted && approval::standing(work)?.is_lacking());
    }
    Ok(match work.state()? {
        _ if work.record.paused => false,
        State::Explore => true,
        State::Plan => !gaps(work)?.is_empty(),
        _ => false,
    })
}

fn gaps(work: &Work) -> Result<Vec<String>> {
    let mut gaps = work.format().gaps(&work.location)?;
    if approval::missing_decision(work)?.is_some() {
        gaps.push("the notes have no `Decision:` line with a `Cost:` line".into());
    }
    Ok(gaps)
}

impl<'w> Runner<'_, 'w> {
    pub(super) fn draft(&mut self, mut work: Work<'w>, failures: usize, failure: &str) -> Result<Reply> {
        self.tell("draft", "", &format!("Drafting {}.", self.project.workspace.shown(&work.location.file)));
        let books = [work.location.files(Role::Approval)?, work.location.files(Role::Bookkeeping)?].concat();
        self.run.stage = Stage::Drafting(Sitting {
            failures,
            tree: work.store_tree(&work.tree()?)?,
            plan: plan_digest(&work)?,
            books: Copies::of(&work, &books)?,
        });
        let prompt = prompt::for_draft(&work, &work.local(NOTES), failure)?;
        let launch = self.launch(&work, &self.options.agent, "draft", "", prompt)?;
        work.save()?;
        Err(launch)
    }

    pub(super) fn judge_draft(&mut self, sitting: Sitting, answer: &Answer) -> Result<Reply> {
        let mut work = self.read()?;
        sitting.books.restore(&work)?.iter().for_each(|text| self.tell("note", "", &format!("  {text}")));
        let changed = work.tree()?.differences_from(&self.project, &work.stored_tree_or_empty(&sitting.tree)?)?;
        if !changed.is_empty() {
            self.tell("note", "", &format!("  Project files changed during the drafting: {}.", some_of(&changed)));
        }
        let has_worked = plan_digest(&work)? != sitting.plan;
        let gaps = match self.ending(&self.options.agent, answer, has_worked) {
            Ending::Halted { why, hint } => return self.stop(&why, hint),
            Ending::Failed { how, .. } => vec![how],
            Ending::Finished(_) if work.can().stores_state => take_notes(&mut work)?,
            Ending::Finished(_) if !has_worked && sitting.failures == 0 => vec!["the agent changed nothing".into()],
            Ending::Finished(_) => match work.steps()? {
                steps if steps.is_empty() || !has_worked => vec!["the agent wrote no steps".into()],
                steps if steps.iter().any(Step::is_finished) => vec!["a step is marked as finished".into()],
                _ => Vec::new(),
            },
        };
        work.outcomes.clear();
        if !gaps.is_empty() {
            let failure = format!("The draft is not ready:\n- {}", gaps.join("\n- "));
            self.tell("failed", "", &failure);
            if sitting.failures >= LEASH {
                work.save()?;
                return self
                    .stop("the leash holds: three drafts were not ready", "Mend the plan by hand, or try again.");
            }
            return self.draft(work, sitting.failures + 1, &failure);
        }
        work.record.is_draft_wanted = false;
        work.tell(Outcome::Show(Screen::Approval));
        let mut reply = render::outcomes(&mut work)?;
        let approve = self.project.command(&format!("approve --plan {}", shell_word(&work.location.name)));
        say!(reply, "The run stops here, for your approval. If you agree:\n  {approve}\n  {}", self.again());
        reply.data["continue"] = self.again().into();
        self.end("drafted", render::finish(work, reply)?, "The plan is drafted, and waits for approval.")
    }
}

fn plan_digest(work: &Work) -> Result<String> {
    Ok(crate::base::text::digest(&work.project.workspace.bytes(&work.location.file)?.unwrap_or_default()))
}

/// Records the notes as `finding`, `go plan` and `decide` would, and says what is still missing.
fn take_notes(work: &mut Work) -> Result<Vec<String>> {
    let (workspace, file) = (work.project.workspace, work.local(NOTES));
    let written = workspace.document(&file)?.unwrap_or_default();
    let values = |label: &'static str| {
        written.lines().filter_map(move |line| line.field(label)).filter(|value| !value.is_empty())
    };
    for (title, text) in values("Finding").map(|value| value.split_once(" | ").unwrap_or((value, value))) {
        if !work.format().notes(&work.location)?.findings.iter().any(|known| known.contains(title)) {
            notes::add_findings(work, &[Finding { title, text, ..Finding::default() }])?;
        }
    }
    if work.state()? == State::Explore
        && let Err(error) = tolerate(moves::to_plan(work, values("Confidence").next(), None))?
    {
        return Ok(vec![error.message]);
    }
    if let Some((choice, cost)) = values("Decision").zip(values("Cost")).next() {
        notes::add_decision(work, Decision { choice, cost, why: values("Why").next(), ..Decision::default() })?;
        workspace.remove(&file)?;
    }
    gaps(work)
}
