//! A plan review on disk. Whose turn it is follows from its files, so an interrupted one simply goes on.

use super::POINTER;
use crate::base::markdown::Document;
use crate::base::path;
use crate::base::text::some_of;
use crate::formats::review::verdict::Verdict;
use crate::formats::review::{HOME, LOG, Log, PREFIX, ROUND_CAP, Round, TASK, feedback_file, plan_file, verdict};
use crate::formats::{locate, review};
use crate::world::boundary::EntryKind;
use crate::world::error::{ErrorKind, Result, refused};
use crate::world::project::Project;
use crate::world::workspace;

pub struct Review<'w> {
    pub project: Project<'w>,
    pub dir: String,
    pub log: Log,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Planner,
    Reviewer,
    /// The feedback is written, and gives no verdict that can be trusted.
    NoVerdict,
    /// The verdict is in, and not yet logged.
    Judged(Verdict),
    /// An agent failed, and the user has to choose.
    Failed,
    Over,
}

/// The log of each review, oldest first.
pub fn logs(project: &Project) -> Result<Vec<String>> {
    let home = path::join(&project.root, HOME);
    let entries = project.workspace.entries(&home)?.unwrap_or_default();
    let is_review = |name: &str| name.starts_with(PREFIX) && !name.contains(char::is_control);
    let reviews = entries.iter().filter(|entry| is_review(&entry.name) && entry.kind == EntryKind::Dir);
    let mut logs: Vec<String> = reviews.map(|entry| format!("{home}/{}/{LOG}", entry.name)).collect();
    logs.iter().for_each(|log| project.workspace.want(workspace::plan_file(log)));
    project.workspace.ready()?;
    logs.retain(|log| !matches!(project.workspace.bytes(log), Ok(None)));
    Ok(logs)
}

/// The log of the review that was last started or chosen, or else of the only open one.
pub fn current(project: &Project) -> Result<Option<String>> {
    if let Some(log) = locate::pointed(project, POINTER)? {
        return Ok(Some(log));
    }
    let mut open = Vec::new();
    for log in logs(project)? {
        open.extend(Review::open(project, &log)?.log.outcome().is_none().then_some(log));
    }
    if open.len() > 1 {
        let names = some_of(open.iter().filter_map(|log| path::parent(log)).map(path::name));
        return Err(refused(
            format!("several reviews could be meant: {names}"),
            "Choose with `use <id>`, or add --plan <id>.",
        ));
    }
    Ok(open.pop())
}

impl<'w> Review<'w> {
    /// `subject` is the file of a plan that exists, which then is the first round's.
    pub fn start(project: &Project<'w>, task: &str, subject: Option<&str>) -> Result<Self> {
        let (workspace, now) = (project.workspace, project.workspace.now());
        let first = format!(
            "{}/{PREFIX}{}",
            path::join(&project.root, HOME),
            now.timestamp().replace(['-', ':', 'Z'], "").replace('T', "-")
        );
        let (mut dir, mut number) = (first.clone(), 1);
        while workspace.kind(&dir)?.is_some() {
            number += 1;
            dir = format!("{first}-{number}");
        }
        let log = Log(Document::parse(Log::seed(task, subject.map(|file| project.relative(file)).as_deref(), now)));
        let review = Self { project: project.clone(), dir, log };
        review.select()?;
        review.write(TASK, format!("{}\n", task.trim()).into_bytes())?;
        review.saved(Log(review.log.0.clone()))?.advanced()
    }

    pub fn open(project: &Project<'w>, log: &str) -> Result<Self> {
        let missing = || {
            ErrorKind::Unreadable.stop(
                format!("cannot read {}: it is missing", project.workspace.shown(log)),
                "Restore it, or start another review.",
            )
        };
        let document = project.workspace.document(log)?.ok_or_else(missing)?;
        Ok(Self { project: project.clone(), dir: path::parent(log).unwrap_or_default().into(), log: Log(document) })
    }

    pub fn select(&self) -> Result<()> {
        locate::point(&self.project, POINTER, &self.path(LOG))
    }

    pub fn deselect(&self) -> Result<()> {
        [POINTER, locate::SELECTED]
            .iter()
            .try_for_each(|pointer| locate::unpoint(&self.project, pointer, &self.path(LOG)))
    }

    pub fn path(&self, name: &str) -> String {
        path::join(&self.dir, name)
    }

    /// A file of the review. A blank one counts as missing.
    pub fn read(&self, name: &str) -> Result<Option<Document>> {
        Ok(self.project.workspace.document(&self.path(name))?.filter(|document| !document.is_blank()))
    }

    pub fn write(&self, name: &str, contents: Vec<u8>) -> Result<()> {
        self.project.workspace.write(&self.path(name), contents)
    }

    pub fn saved(&self, log: Log) -> Result<Self> {
        self.write(LOG, log.0.source().to_vec())?;
        Ok(Self { project: self.project.clone(), dir: self.dir.clone(), log })
    }

    /// The round under way, or the one after the last.
    pub fn round(&self) -> u32 {
        self.log.rounds().last().map_or(1, |round| round.number.min(ROUND_CAP * 10) + 1)
    }

    /// The file of the plan that is reviewed where it lies.
    pub fn subject(&self) -> Result<Option<String>> {
        self.log.field("Reviews").map_or(Ok(None), |name| self.project.plan_file_named(name, &self.path(LOG)))
    }

    pub fn stage(&self) -> Result<Stage> {
        if self.log.outcome().is_some() {
            return Ok(Stage::Over);
        } else if self.log.failure().is_some() {
            return Ok(Stage::Failed);
        }
        let names = [plan_file(self.round()), feedback_file(self.round())];
        names.iter().for_each(|name| self.project.workspace.want(workspace::plan_file(&self.path(name))));
        Ok(match (self.read(&names[0])?, self.read(&names[1])?) {
            (None, _) => Stage::Planner,
            (_, None) => Stage::Reviewer,
            (_, Some(feedback)) => verdict::of(&feedback).map_or(Stage::NoVerdict, Stage::Judged),
        })
    }

    /// The latest round before `limit` that has a plan.
    pub fn last_plan(&self, limit: u32) -> Result<Option<(u32, Document)>> {
        for round in (1..limit).rev() {
            if let Some(plan) = self.read(&plan_file(round))? {
                return Ok(Some((round, plan)));
            }
        }
        Ok(None)
    }

    /// Logs each round that has its verdict, and opens the next or ends the review.
    pub fn advanced(self) -> Result<Self> {
        let number = self.round();
        match self.stage()? {
            Stage::Failed | Stage::Over => Ok(self),
            _ if self.log.rounds().last().is_some_and(|round| round.verdict == Some(Verdict::Approve)) => {
                self.ended("APPROVED")
            }
            _ if number > ROUND_CAP => self.ended("NOT APPROVED"),
            Stage::Judged(verdict) => {
                let points = self.read(&feedback_file(number))?.as_ref().map(review::points).unwrap_or_default();
                self.saved(self.log.with_round(&Round { number, verdict: Some(verdict), points }))?.advanced()
            }
            Stage::Planner => {
                for name in [plan_file(number), feedback_file(number)] {
                    if self.read(&name)?.is_none() {
                        self.write(&name, Vec::new())?;
                    }
                }
                self.copy_subject(number)?;
                Ok(self)
            }
            Stage::Reviewer | Stage::NoVerdict => Ok(self),
        }
    }

    /// A plan that is reviewed in place is the next round's once it has changed.
    fn copy_subject(&self, round: u32) -> Result<()> {
        let Some(file) = self.subject()? else { return Ok(()) };
        self.project.workspace.confine(&file)?;
        let (plan, last) = (self.project.workspace.document(&file)?, self.last_plan(round)?);
        let was_skipped = self.log.rounds().last().is_some_and(|round| round.verdict.is_none());
        match plan.filter(|plan| was_skipped || last.is_none_or(|(_, last)| last.text() != plan.text())) {
            Some(plan) => self.write(&plan_file(round), plan.source().to_vec()),
            None => Ok(()),
        }
    }

    pub fn ended(&self, result: &str) -> Result<Self> {
        self.require_open()?;
        self.saved(self.log.with_outcome(result, self.last_plan(self.round() + 1)?.map(|(round, _)| round)))
    }

    /// `agent` is by default the one whose turn it is.
    pub fn failed(&self, agent: Option<&str>, why: &str) -> Result<Self> {
        self.require_open()?;
        let agent =
            agent.unwrap_or(if self.read(&plan_file(self.round()))?.is_none() { "planner" } else { "reviewer" });
        self.saved(self.log.with_failure(agent, self.round(), why, self.project.workspace.now()))
    }

    /// Gives the turn back to the agent that failed. What it had written is set aside.
    pub fn retried(&self) -> Result<Self> {
        self.require_open()?;
        let by_planner = self.log.failure().is_some_and(|failure| failure.starts_with("the planner"));
        if self.log.failure().is_none() && self.stage()? != Stage::NoVerdict {
            return Err(refused(
                "no agent has failed in this round",
                "Go on with `review next`, or record it with `review fail -m \"<why>\"`.",
            ));
        }
        let name = if by_planner { plan_file(self.round()) } else { feedback_file(self.round()) };
        if let Some(partial) = self.read(&name)? {
            let aside = name.replace(".md", ".failed.md");
            self.write(
                &aside,
                [self.read(&aside)?.as_ref().map_or(&[][..], Document::source), partial.source()].concat(),
            )?;
            self.write(&name, Vec::new())?;
        }
        self.chosen("retry")
    }

    /// A skipped round counts toward the cap.
    pub fn skipped(&self) -> Result<Self> {
        self.require_open()?;
        let round = Round { number: self.round(), verdict: None, points: Vec::new() };
        self.saved(self.chosen("skip")?.log.with_round(&round))?.advanced()
    }

    pub fn aborted(&self) -> Result<Self> {
        self.chosen("abort")?.ended("ABORTED")
    }

    fn chosen(&self, choice: &str) -> Result<Self> {
        self.saved(if self.log.failure().is_some() {
            self.log.with_field("Choice", choice)
        } else {
            Log(self.log.0.clone())
        })
    }

    fn require_open(&self) -> Result<()> {
        let over = || refused(format!("{} is over", path::name(&self.dir)), "Start another with `review \"<task>\"`.");
        self.log.outcome().map_or(Ok(()), |_| Err(over()))
    }

    /// The plan that the reviewer approved, or that the user accepted in spite of the reviewer.
    pub fn approved_plan(&self) -> Result<Option<String>> {
        let by_reviewer =
            self.log.rounds().last().filter(|round| round.verdict == Some(Verdict::Approve)).map(|round| round.number);
        let round = match by_reviewer {
            None if self.log.has_field(review::ACCEPTED) => self.last_plan(self.round() + 1)?.map(|(round, _)| round),
            round => round,
        };
        Ok(round.map(|round| self.path(&plan_file(round))))
    }
}
