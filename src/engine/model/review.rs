//! A plan review. Its steps are its rounds.

use serde_json::Value;

use super::{Decision, Model, View};
use crate::app::reply::say;
use crate::base::markdown::{Document, inline_text};
use crate::base::text::clip;
use crate::engine::Work;
use crate::engine::entries::Finding;
use crate::engine::next::{Next, next};
use crate::formats::phases::entries::with_bullet;
use crate::formats::review::session::{Review, Turn};
use crate::formats::review::{ACCEPTED, CLOSED, LOG, TASK, feedback_file};
use crate::knowledge::rules::{Diagnostic, Severity};
use crate::model::{State, Status, Step};
use crate::world::error::{Result, refused};

pub struct Rounds;

impl<'w> Work<'w> {
    pub fn review(&self) -> Result<Review<'w>> {
        Review::open(&self.project, &self.plan.file)
    }
}

/// Both agents read the task, so what they should know goes there.
fn add_to_task(work: &Work, heading: &str, text: &str) -> Result<()> {
    let review = work.review()?;
    let task = review.read(TASK)?.unwrap_or_else(|| Document::parse(Vec::new()));
    review.write(TASK, with_bullet(&task, task.section(heading), &format!("## {heading}"), text))
}

impl View for Rounds {
    fn goal(&self, work: &Work) -> Result<Option<String>> {
        Ok(work.review()?.log.field("Task").map(String::from))
    }

    fn state(&self, work: &Work) -> Result<State> {
        let log = work.review()?.log;
        Ok(match log.outcome() {
            None => State::Plan,
            Some(outcome) if outcome.starts_with("ABORTED") || log.has_field(CLOSED) => State::Close,
            Some(_) => State::Reflect,
        })
    }

    fn steps(&self, work: &Work) -> Result<Vec<Step>> {
        let review = work.review()?;
        let step = |number: u32, title: &str, status| {
            Step::new(number.to_string(), format!("Round {number}: {title}"), status, 1)
        };
        let over = review.log.rounds().into_iter().map(|round| match round.verdict {
            Some(verdict) => step(round.number, verdict.name(), Status::Done),
            None => step(round.number, "no verdict", Status::Skipped),
        });
        let (title, status) = match review.turn()? {
            Turn::Over => return Ok(over.collect()),
            Turn::Planner => ("the planner's turn", Status::InProgress),
            Turn::Reviewer => ("the reviewer's turn", Status::InProgress),
            Turn::Judged(_) => ("the verdict is in", Status::InProgress),
            Turn::NoVerdict => ("no clear verdict", Status::InProgress),
            Turn::Failed => ("an agent failed", Status::Failed),
        };
        Ok(over.chain([step(review.round(), title, status)]).collect())
    }

    fn next(&self, work: &Work) -> Result<Next> {
        let review = work.review()?;
        let (task, command) = review.instructions()?;
        next(task, command)
    }

    fn glance(&self, work: &Work, with_place: bool) -> Result<String> {
        let review = work.review()?;
        let place = review
            .log
            .outcome()
            .map(String::from)
            .or(self.steps(work)?.pop().map(|step| step.title))
            .unwrap_or_default();
        let goal = clip(review.log.field("Task").unwrap_or("?"), 80);
        Ok(format!(
            "[{}] {} | {goal}{}",
            self.state(work)?,
            clip(&place, 80),
            super::place_of(work, &review.dir, with_place)
        ))
    }

    fn brief(&self, work: &Work, _: bool) -> Result<Vec<String>> {
        Ok(vec![self.glance(work, true)?])
    }

    fn require_approval(&self, _: &Work) -> Result<String> {
        Ok(String::new())
    }

    fn require_no_brake(&self, _: &Work, _: &Step) -> Result<()> {
        Ok(())
    }
}

impl Model for Rounds {
    fn details(&self, work: &Work, data: &mut Value) -> Result<()> {
        data["approved"] = work.review()?.approved_plan()?.map(|file| work.project.relative(&file)).into();
        Ok(())
    }

    fn problems(&self, work: &Work) -> Result<Vec<Diagnostic>> {
        let review = work.review()?;
        let (file, message) = match review.turn()? {
            Turn::NoVerdict => (feedback_file(review.round()), "the feedback ends with no clear verdict"),
            _ if review.log.field("Task").is_none() => (LOG.into(), "the log names no task"),
            _ => return Ok(Vec::new()),
        };
        let (file, hint) = (work.project.relative(&review.path(&file)), "Add that line; see `review --help`.".into());
        Ok(vec![Diagnostic {
            slug: "review",
            severity: Severity::Error,
            file,
            line: 1,
            message: message.into(),
            hint,
            lead: String::new(),
        }])
    }

    fn approve(&self, work: &mut Work, words: Option<&str>) -> Result<()> {
        let mut review = work.review()?.advanced()?;
        if review.last_plan(review.round() + 1)?.is_none() {
            return Err(refused(
                "the review has no plan to approve yet",
                format!("See {}.", work.command("review next")),
            ));
        }
        if review.turn()? != Turn::Over {
            review = review.ended("ENDED BY THE USER")?;
        }
        if !review.log.has_field(ACCEPTED) {
            review.saved(review.log.with_field(ACCEPTED, &inline_text(words.unwrap_or("yes"))))?;
        }
        say!(work.reply, "Recorded that the user accepts the last plan.");
        Ok(())
    }

    fn set_status(&self, work: &mut Work, _: &Step, status: Status, note: &str) -> Result<()> {
        let review = work.review()?;
        let review = match status {
            Status::Failed | Status::Blocked => review.failed(None, note)?,
            Status::Skipped => review.skipped()?,
            _ => review.advanced()?,
        };
        work.reply.code = u8::from(review.turn()? == Turn::NoVerdict);
        Ok(())
    }

    fn add_failure(&self, work: &mut Work, step: &Step, text: &str) -> Result<()> {
        self.set_status(work, step, Status::Failed, text)
    }

    fn retry(&self, work: &mut Work, _: &Step, _: &str) -> Result<()> {
        work.review()?.retried().map(drop)
    }

    fn note(&self, work: &Work, text: &str) -> Result<()> {
        add_to_task(work, "Notes", text)
    }

    fn add_finding(&self, work: &mut Work, finding: &Finding) -> Result<()> {
        say!(work.reply, "The finding is in the review's {TASK}.");
        add_to_task(work, "Findings", &finding.in_one_piece())
    }

    fn add_decision(&self, work: &mut Work, decision: &Decision) -> Result<Option<String>> {
        add_to_task(work, "Decisions", &format!("{} — {}", decision.choice, decision.reason())).map(|()| None)
    }

    fn select(&self, work: &Work) -> Result<()> {
        work.review()?.select()?;
        crate::formats::light::find::select_file(&work.project, &work.plan.file)
    }

    fn close(&self, work: &mut Work, why: Option<&str>) -> Result<()> {
        let mut review = work.review()?.advanced()?;
        if review.turn()? != Turn::Over {
            review = review.aborted()?;
        }
        if !review.log.has_field(CLOSED) {
            review.saved(
                review.log.with_field(CLOSED, &inline_text(why.unwrap_or(&work.project.workspace.now().timestamp()))),
            )?;
        }
        crate::engine::lifecycle::copy_to_main(&work.project, &review.dir)?;
        say!(work.reply, "Closed {}. Its files stay.", work.plan.name);
        review.deselect()
    }
}
