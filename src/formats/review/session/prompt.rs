//! What to do next in a review, with the prompt for whoever goes.

use super::{Review, Turn};
use crate::base::path;
use crate::base::text::{clip, fill, shell_word};
use crate::formats::review::{LOG, TASK, feedback_file, plan_file};
use crate::world::error::Result;

const PLANNER: &str = include_str!("../prompts/planner.md");
const REVIEWER: &str = include_str!("../prompts/reviewer.md");
const IMPROVEMENTS_SHOWN: usize = 8;

impl Review<'_> {
    /// What to do, and the arguments of the command that follows it.
    pub fn instructions(&self) -> Result<(String, String)> {
        const CHOICES: &str = "ask the user, then run `review skip` (which uses up the round), `review abort` or:";
        let (round, turn) = (self.round(), self.turn()?);
        let (task, verb) = match turn {
            Turn::Planner | Turn::Reviewer => (
                format!("{}\nIf the agent fails, run `review fail -m \"<why>\"`. When it is done:", self.prompt(turn)?),
                "next",
            ),
            Turn::Judged(verdict) => (format!("log round {round}, whose verdict is {}.", verdict.name()), "next"),
            Turn::NoVerdict => {
                let file = self.shown(&feedback_file(round));
                let task = format!(
                    "{file} has no clear verdict, which is never approval. Have the reviewer add one, and run `review next`."
                );
                (format!("{task} If it cannot, {CHOICES}"), "retry")
            }
            Turn::Failed => {
                (format!("an agent failed ({}); {CHOICES}", clip(self.log.failure().unwrap_or_default(), 400)), "retry")
            }
            Turn::Over => return self.outcome(),
        };
        let is_current =
            crate::world::error::tolerate(super::current(&self.project))?.ok().flatten() == Some(self.path(LOG));
        let choice = if is_current { String::new() } else { format!(" --plan {}", shell_word(path::name(&self.dir))) };
        Ok((task, format!("review {verb}{choice}")))
    }

    fn shown(&self, name: &str) -> String {
        self.project.workspace.shown(&self.path(name))
    }

    fn outcome(&self) -> Result<(String, String)> {
        let name = shell_word(path::name(&self.dir));
        let mut text = format!(
            "the review is over: {}.\nLog: {}\n",
            clip(self.log.outcome().unwrap_or_default(), 200),
            self.shown(LOG)
        );
        let Some((last, _)) = self.last_plan(self.round() + 1)? else {
            return Ok((text + "It has no plan.", "list".into()));
        };
        text += &format!("Plan: {}\n", self.shown(&plan_file(last)));
        let is_approved = self.approved_plan()?.is_some();
        for point in self.log.improvements().iter().take(IMPROVEMENTS_SHOWN).filter(|_| is_approved) {
            text += &format!("- Answered: {}\n", clip(point, 200));
        }
        text += if is_approved {
            "Show the user the plan. Only after their yes:"
        } else {
            "Show the user both, and ask how to go on. If they accept the plan as it is:"
        };
        let command = match self.subject()? {
            Some(_) => "approve".into(),
            None if is_approved => format!("import {name} --format phases"),
            None => format!("approve --plan {name}"),
        };
        Ok((text, command))
    }

    pub fn prompt(&self, turn: Turn) -> Result<String> {
        let round = self.round();
        let mut feedback = Vec::new();
        for name in (1..round).map(feedback_file) {
            feedback.extend(self.read(&name)?.map(|_| self.path(&name)));
        }
        let mut earlier = String::new();
        if !feedback.is_empty() {
            let verb = if turn == Turn::Planner { "Answer" } else { "Check that it answers" };
            earlier += &format!("\n> {verb} each point of {}.", feedback.join(", "));
        }
        if let Some((last, _)) = self.last_plan(round)?.filter(|_| turn == Turn::Planner) {
            earlier += &format!("\n> The last plan is {}.", self.path(&plan_file(last)));
        }
        let plan = self.subject()?.filter(|_| turn == Turn::Planner).unwrap_or_else(|| self.path(&plan_file(round)));
        let values = [
            ("round", &*round.to_string()),
            ("task", &self.path(TASK)),
            ("plan", &plan),
            ("feedback", &self.path(&feedback_file(round))),
            ("earlier", &earlier),
        ];
        Ok(fill(if turn == Turn::Planner { PLANNER } else { REVIEWER }, &values))
    }
}
