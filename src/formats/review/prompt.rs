//! What to do next in a review, with the prompt for whoever goes.

use super::session::{Review, Stage};
use crate::base::text::fill;
use crate::formats::review::{LOG, TASK, feedback_file, plan_file};
use crate::model::{Turn, TurnOutcome};
use crate::world::error::Result;

const PLANNER: &str = include_str!("prompts/planner.md");
const REVIEWER: &str = include_str!("prompts/reviewer.md");

impl Review<'_> {
    pub fn turn(&self) -> Result<Turn> {
        let round = self.round();
        Ok(match self.stage()? {
            stage @ (Stage::Planner | Stage::Reviewer) => Turn::Write(self.prompt(stage)?),
            Stage::Judged(verdict) => Turn::LogVerdict { round, verdict: verdict.name() },
            Stage::NoVerdict => Turn::NoVerdict(self.path(&feedback_file(round))),
            Stage::Failed => Turn::Failed(self.log.failure().unwrap_or_default().into()),
            Stage::Over => Turn::Over(TurnOutcome {
                result: self.log.outcome().unwrap_or_default().into(),
                log: self.path(LOG),
                plan: self.last_plan(round + 1)?.map(|(last, _)| self.path(&plan_file(last))),
                approved: self.approved_plan()?,
                answered: self.log.improvements(),
                is_in_place: self.subject()?.is_some(),
            }),
        })
    }

    pub fn prompt(&self, stage: Stage) -> Result<String> {
        let round = self.round();
        let mut feedback = Vec::new();
        for name in (1..round).map(feedback_file) {
            feedback.extend(self.read(&name)?.map(|_| self.path(&name)));
        }
        let mut earlier = String::new();
        if !feedback.is_empty() {
            let verb = if stage == Stage::Planner { "Answer" } else { "Check that it answers" };
            earlier += &format!("\n> {verb} each point of {}.", feedback.join(", "));
        }
        if let Some((last, _)) = self.last_plan(round)?.filter(|_| stage == Stage::Planner) {
            earlier += &format!("\n> The last plan is {}.", self.path(&plan_file(last)));
        }
        let plan = self.subject()?.filter(|_| stage == Stage::Planner).unwrap_or_else(|| self.path(&plan_file(round)));
        let values = [
            ("round", &*round.to_string()),
            ("task", &self.path(TASK)),
            ("plan", &plan),
            ("feedback", &self.path(&feedback_file(round))),
            ("earlier", &earlier),
        ];
        Ok(fill(if stage == Stage::Planner { PLANNER } else { REVIEWER }, &values))
    }
}
