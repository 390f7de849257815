//! From a goal to a plan that waits for the user's approval.

use serde::{Deserialize, Serialize};

use super::agent::Ending;
use super::guard::Copies;
use super::{Runner, Stage, prompt};
use crate::app::reply::{Reply, say};
use crate::base::markdown::Document;
use crate::base::text::{clip, shell_word, some_of};
use crate::engine::entries::Finding;
use crate::engine::model::Decision;
use crate::engine::record::TreeId;
use crate::engine::{Work, contracts, moves, readiness};
use crate::formats::iterative::{FINDINGS, STATE, findings};
use crate::model::limits::LEASH;
use crate::model::{State, Step};
use crate::world::boundary::Answer;
use crate::world::error::{Result, tolerate};

/// Where the agent leaves what the engine is to record, since it may not be allowed to run commands.
const NOTES: &str = "draft-notes.md";
/// Logged for a light plan, which has no state to say so.
const DRAFT: &str = "DRAFT";

#[derive(Clone, Deserialize, Serialize)]
pub struct Sitting {
    failures: usize,
    tree: TreeId,
    plan: String,
    /// What would say that the plan is approved.
    books: Copies,
}

/// A light plan needs no approval of itself, so a new one is given an attestation that nothing matches.
pub fn mark(work: &Work) -> Result<()> {
    if !work.plan.format.is_light() {
        return Ok(());
    }
    work.light()?.attest(&Document::parse(Vec::new()))?;
    work.log(DRAFT, "wanted")
}

pub fn is_wanted(work: &Work) -> Result<bool> {
    if !work.is_iterative() {
        let is_marked = work.logged(DRAFT)?.last().is_some_and(|word| word == "wanted");
        return Ok(is_marked && work.light()?.attested_text()?.is_some_and(|text| text.is_blank()));
    }
    Ok(match work.state()? {
        _ if work.is_paused() => false,
        State::Explore => true,
        State::Plan => !gaps(work)?.is_empty(),
        _ => false,
    })
}

fn gaps(work: &Work) -> Result<Vec<String>> {
    let mut gaps = readiness::gaps_in_plan(work)?;
    if readiness::missing_decision(work, 1)?.is_some() {
        gaps.push("the notes have no `Decision:` line with a `Cost:` line".into());
    }
    Ok(gaps)
}

impl<'w> Runner<'_, 'w> {
    pub(super) fn draft(&mut self, work: Work<'w>, failures: usize, failure: &str) -> Result<Reply> {
        self.tell("draft", "", &format!("Drafting {}.", self.project.workspace.shown(&work.plan.file)));
        let books = if work.is_iterative() { work.plan.path(STATE) } else { work.light()?.attestation_file() };
        self.run.stage = Stage::Drafting(Sitting {
            failures,
            tree: work.store_tree(&work.tree()?)?,
            plan: plan_digest(&work)?,
            books: Copies::of(&work, &[books])?,
        });
        let prompt = prompt::for_draft(&work, &work.local(NOTES), failure)?;
        let launch = self.launch(&work, &self.options.agent, "draft", "", prompt)?;
        work.close()?;
        Err(launch)
    }

    pub(super) fn judge_draft(&mut self, sitting: Sitting, answer: &Answer) -> Result<Reply> {
        let mut work = self.read()?;
        sitting.books.restore(&work)?.iter().for_each(|text| self.tell("note", "", &format!("  {text}")));
        let changed =
            work.tree()?.differences_from(&self.project, &work.stored_tree(&sitting.tree)?.unwrap_or_default())?;
        if !changed.is_empty() {
            self.tell("note", "", &format!("  Project files changed during the drafting: {}.", some_of(&changed)));
        }
        let has_worked = plan_digest(&work)? != sitting.plan;
        let gaps = match self.ending(&self.options.agent, answer, has_worked) {
            Ending::Halted { why, hint } => return self.stop(&why, hint),
            Ending::Failed { how, .. } => vec![how],
            Ending::Finished(_) if work.is_iterative() => take_notes(&mut work)?,
            Ending::Finished(_) if !has_worked && sitting.failures == 0 => vec!["the agent changed nothing".into()],
            Ending::Finished(_) => match work.steps()? {
                steps if steps.is_empty() || !has_worked => vec!["the agent wrote no steps".into()],
                steps if steps.iter().any(Step::is_finished) => vec!["a step is marked as finished".into()],
                _ => Vec::new(),
            },
        };
        work.reply = Reply::default();
        if !gaps.is_empty() {
            let failure = format!("The draft is not ready:\n- {}", gaps.join("\n- "));
            self.tell("failed", "", &failure);
            if sitting.failures >= LEASH {
                work.close()?;
                return self
                    .stop("the leash holds: three drafts were not ready", "Mend the plan by hand, or try again.");
            }
            return self.draft(work, sitting.failures + 1, &failure);
        }
        if work.is_iterative() {
            contracts::plan(&mut work)?;
        } else {
            work.log(DRAFT, "written")?;
            say!(work.reply, "The plan is {}:", self.project.workspace.shown(&work.plan.file));
            work.steps()?.iter().for_each(|step| say!(work.reply, "{}. {}", step.id, clip(&step.title, 200)));
        }
        let approve = self.project.command(&format!("approve --plan {}", shell_word(&work.plan.name)));
        say!(work.reply, "The run stops here, for your approval. If you agree:\n  {approve}\n  {}", self.again());
        work.reply.data["continue"] = self.again().into();
        self.end("drafted", work.close()?, "The plan is drafted, and waits for approval.")
    }
}

fn plan_digest(work: &Work) -> Result<String> {
    Ok(crate::base::text::digest(&work.project.workspace.bytes(&work.plan.file)?.unwrap_or_default()))
}

/// Records the notes as `finding`, `go plan` and `decide` would, and says what is still missing.
fn take_notes(work: &mut Work) -> Result<Vec<String>> {
    let (workspace, file) = (work.project.workspace, work.local(NOTES));
    let notes = workspace.document(&file)?.unwrap_or_else(|| Document::parse(Vec::new()));
    let values =
        |label: &'static str| notes.lines().filter_map(move |line| line.field(label)).filter(|value| !value.is_empty());
    for (title, text) in values("Finding").map(|value| value.split_once(" | ").unwrap_or((value, value))) {
        let known = findings::indexed(&work.plan.read_or_seed(FINDINGS)?)
            .iter()
            .any(|entry| contracts::without_link(entry).contains(title));
        if !known {
            work.model().add_finding(work, &Finding { title, text, class: None })?;
        }
    }
    if work.state()? == State::Explore
        && let Err(error) = tolerate(moves::to_plan(work, values("Confidence").next(), None))?
    {
        return Ok(vec![error.message]);
    }
    if let Some((choice, cost)) = values("Decision").zip(values("Cost")).next() {
        work.model()
            .add_decision(work, &Decision { choice, cost, why: values("Why").next(), context: None, parts: &[] })?;
        workspace.remove(&file)?;
    }
    gaps(work)
}
