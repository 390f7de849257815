//! The side of a plan review that the engine sees. Its steps are its rounds.

use serde_json::Value;

use super::session::{self, Review, Stage};
use super::{ACCEPTED, CLOSED, HOME, LOG, PREFIX, TASK, feedback_file, plan_file, verdict};
use crate::base::markdown::inline_text;
use crate::base::path;
use crate::base::text::clip;
use crate::formats::phases::entries::with_bullet;
use crate::formats::{Card, Format, Info, Location, Page, PageReader, Role, Shelf, Version, corrections, locate};
use crate::model::{
    Applied, ApprovalTerms, Capabilities, Diagnostic, Edit, Event, Fact, Plan, Severity, State, Status, Step, Turn,
};
use crate::world::boundary::EntryKind;
use crate::world::error::{Result, refused};
use crate::world::project::Project;

pub struct Reviews;

static INFO: Info = Info {
    name: "review",
    title: "Plan review",
    unit: "round",
    capabilities: Capabilities {
        stores_closing: true,
        changes_project: false,
        leash_stops_plan: true,
        marks_failed_steps: true,
        ..Capabilities::PLAIN
    },
    signs: &[HOME],
    shelves: &[Shelf {
        folder: HOME,
        is_plan: |entry| entry.kind == EntryKind::Dir && entry.name.starts_with(super::PREFIX),
        files: &[],
    }],
    problems: &[(
        "review",
        Severity::Error,
        "A review's log names its task, and each feedback file ends with one clear verdict.",
        "Add that line; see `review --help`.",
    )],
    ..Info::PLAIN
};

impl<'w> Review<'w> {
    /// None for a plan of another format.
    pub fn at(location: &Location<'w>) -> Result<Option<Self>> {
        (location.info().name == INFO.name).then(|| open(location)).transpose()
    }

    pub fn location(&self) -> Location<'w> {
        Location::new(&self.project, &Reviews, &self.path(LOG))
    }

    /// The review that a command means when it names none.
    pub fn current(project: &Project<'w>) -> Result<Option<Self>> {
        session::current(project)?.map(|log| Self::open(project, &log)).transpose()
    }

    fn steps(&self) -> Result<Vec<Step>> {
        let step = |number: u32, title: &str, status| {
            Step::new(number.to_string(), format!("Round {number}: {title}"), status, 1)
        };
        let over = self.log.rounds().into_iter().map(|round| match round.verdict {
            Some(verdict) => step(round.number, verdict.name(), Status::Done),
            None => step(round.number, "no verdict", Status::Skipped),
        });
        let (title, status) = match self.stage()? {
            Stage::Over => return Ok(over.collect()),
            Stage::Planner => ("the planner's turn", Status::InProgress),
            Stage::Reviewer => ("the reviewer's turn", Status::InProgress),
            Stage::Judged(_) => ("the verdict is in", Status::InProgress),
            Stage::NoVerdict => ("no clear verdict", Status::InProgress),
            Stage::Failed => ("an agent failed", Status::Failed),
        };
        Ok(over.chain([step(self.round(), title, status)]).collect())
    }

    /// Both agents read the task, so what they should know goes there.
    fn add_to_task(&self, heading: &str, text: &str) -> Result<Option<Applied>> {
        let task = self.read(TASK)?.unwrap_or_default();
        self.write(TASK, with_bullet(&task, task.section(heading), &format!("## {heading}"), text))?;
        Ok(Some(Applied { file: Some(self.path(TASK)), ..Applied::default() }))
    }

    /// Ends the review in this way unless it is over, and adds a field to its outcome.
    fn conclude(self, end: fn(&Self) -> Result<Self>, label: &str, value: &str) -> Result<()> {
        let mut review = self.advanced()?;
        if review.stage()? != Stage::Over {
            review = end(&review)?;
        }
        if review.log.has_field(label) {
            Ok(())
        } else {
            review.saved(review.log.with_field(label, &inline_text(value))).map(drop)
        }
    }
}

fn open<'w>(location: &Location<'w>) -> Result<Review<'w>> {
    Review::open(&location.project, &location.file)
}

impl Format for Reviews {
    fn info(&self) -> &Info {
        &INFO
    }

    fn list(&self, project: &Project, _: bool) -> Result<Vec<String>> {
        session::logs(project)
    }

    fn claims(&self, _: &Project, file: &str) -> Result<bool> {
        Ok(path::name(file) == LOG)
    }

    fn read(&self, location: &Location) -> Result<Plan> {
        let review = open(location)?;
        let (log, steps) = (&review.log, review.steps()?);
        let standing = log.outcome().or(steps.last().map(|step| step.title.as_str())).unwrap_or_default();
        Ok(Plan {
            document: review.last_plan(review.round() + 1)?.map(|(_, plan)| plan).unwrap_or_default(),
            goal: log.field("Task").map(String::from),
            state: Some(match log.outcome() {
                None => State::Plan,
                Some(outcome) if outcome.starts_with("ABORTED") || log.has_field(CLOSED) => State::Close,
                Some(_) => State::Reflect,
            }),
            headline: Some(format!("{} | {}", clip(standing, 80), clip(log.field("Task").unwrap_or("?"), 80))),
            approval: Some(ApprovalTerms {
                approved: log.has_field(ACCEPTED).then(String::new),
                ..ApprovalTerms::default()
            }),
            // A failed round waits for the user at once, so there is nothing for a leash to count.
            attempts: Some(Vec::new()),
            steps,
            ..Plan::default()
        })
    }

    fn apply(&self, location: &Location, edit: Edit) -> Result<Option<Applied>> {
        let review = open(location)?;
        match edit {
            Edit::SetStatus { status: Status::Failed | Status::Blocked, note, .. } => drop(review.failed(None, note)?),
            Edit::SetStatus { status: Status::Skipped, .. } => drop(review.skipped()?),
            Edit::SetStatus { .. } => drop(review.advanced()?),
            Edit::Log(Event { fact: Fact::Retried { .. }, .. }) => drop(review.retried()?),
            Edit::Log(Event { fact: Fact::Note { text }, .. }) => return review.add_to_task("Notes", text),
            Edit::Log(Event { fact: Fact::Approved { words, .. }, .. }) => {
                let review = review.advanced()?;
                if review.last_plan(review.round() + 1)?.is_none() {
                    return Err(refused(
                        "the review has no plan to approve yet",
                        format!("See `{}`.", location.project.command("review next")),
                    ));
                }
                review.conclude(
                    |review| review.ended("ENDED BY THE USER"),
                    ACCEPTED,
                    words.as_deref().unwrap_or("yes"),
                )?;
            }
            Edit::AddFindings([finding]) => return review.add_to_task("Findings", &finding.in_one_piece()),
            Edit::CorrectFinding { which, finding } => {
                return review.add_to_task("Findings", &corrections::of(which, finding));
            }
            Edit::AddDecision(decision) => {
                return review.add_to_task("Decisions", &format!("{} — {}", decision.choice, decision.reason()));
            }
            Edit::Select => review.select().and_then(|()| locate::select_file(&location.project, &location.file))?,
            Edit::Deselect => review.deselect()?,
            Edit::Close { reason } => {
                review.deselect()?;
                review.conclude(Review::aborted, CLOSED, reason)?;
            }
            _ => return Ok(None),
        }
        Ok(Some(Applied::default()))
    }

    fn owns(&self, path: &str, _: &str) -> bool {
        path::below(HOME, path).is_some_and(|rest| rest.starts_with(PREFIX) && rest.ends_with(".md"))
    }

    fn refine<'w>(&self, location: Location<'w>) -> Location<'w> {
        Location { name: path::name(&location.dir).into(), has_folder: true, ..location }
    }

    fn active(&self, project: &Project) -> Result<Option<String>> {
        session::current(project)
    }

    fn files(&self, location: &Location, role: Role) -> Result<Vec<String>> {
        Ok(match role {
            Role::Shown => location.markdown_in("")?.iter().map(|name| location.path(name)).collect(),
            Role::Written => vec![location.file.clone()],
            _ => Vec::new(),
        })
    }

    fn history(&self, location: &Location) -> Result<Vec<Event>> {
        let log = open(location)?.log;
        let told = |step: Option<u32>, fact| Event::told(1, step.map(|number| number.to_string()).as_deref(), "", fact);
        let round = |round: super::Round| match round.verdict {
            Some(verdict) => told(
                Some(round.number),
                Fact::Done { subject: format!("{}. {}", verdict.name(), round.points.join("; ")), proof: None },
            ),
            None => told(Some(round.number), Fact::Skipped { why: String::new() }),
        };
        let mut events: Vec<Event> = log.rounds().into_iter().map(round).collect();
        events.extend(log.failure().map(|why| told(None, Fact::Failed { text: why.into(), tries: 0, fixes: 0 })));
        events.extend(log.outcome().map(|result| told(None, Fact::Remark { text: result.into() })));
        events
            .extend(log.has_field(ACCEPTED).then(|| told(None, Fact::Approved { digest: String::new(), words: None })));
        Ok(events)
    }

    fn problems(&self, location: &Location, all: bool) -> Result<Vec<Diagnostic>> {
        let review = open(location)?;
        let (file, message) = match review.stage()? {
            Stage::NoVerdict if all => (feedback_file(review.round()), "the feedback ends with no clear verdict"),
            _ if all && review.log.field("Task").is_none() => (LOG.into(), "the log names no task"),
            _ => return Ok(Vec::new()),
        };
        Ok(vec![Diagnostic {
            file: location.project.relative(&review.path(&file)),
            ..location.problem("review", 1, message.into())
        }])
    }

    fn turn(&self, location: &Location) -> Result<Option<Turn>> {
        open(location)?.turn().map(Some)
    }

    fn details(&self, location: &Location) -> Result<Vec<(&'static str, Value)>> {
        Ok(vec![("approved", open(location)?.approved_plan()?.map(|file| location.project.relative(&file)).into())])
    }

    fn page(&self, location: &Location, reader: &PageReader) -> Result<Page> {
        let (review, mut page) = (open(location)?, Page::default());
        for round in 1..=review.round() {
            let read = |name: String| Ok((reader.read)(&name)?.filter(|document| !document.is_blank()));
            let version =
                |text: &str| Version { time: String::new(), name: format!("round {round}"), text: text.into() };
            page.versions.extend(read(plan_file(round))?.map(|plan| version(plan.text())));
            page.findings.extend(read(feedback_file(round))?.map(|feedback| Card {
                id: round.to_string(),
                title: format!("Feedback on round {round}"),
                tags: Vec::from_iter(verdict::of(&feedback).map(|verdict| verdict.name().into())),
                body: feedback.text().into(),
                ..Card::default()
            }));
        }
        let points = |round: super::Round| round.points.iter().map(|point| format!("- {point}\n")).collect();
        page.step_texts = review.log.rounds().into_iter().map(points).collect();
        Ok(page)
    }
}
