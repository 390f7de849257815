//! What the plan needs from the user. It follows from the agent's next action.

use super::Show;
use super::model::{Need, PlanView};
use crate::engine::{Work, next};
use crate::model::{Approval, NextAction, State, Turn};
use crate::world::error::Result;

pub fn of(work: &Work, view: &PlanView, show: Show) -> Result<Need> {
    let (action, current) = (next::of(work)?, work.current_step()?.map(|step| step.title).unwrap_or_default());
    let (yours, title, detail, see) = match &action {
        _ if view.closed => (false, "This plan is closed", "Its findings and decisions are kept for later plans.", ""),
        NextAction::Resume => (true, "The plan is paused", "Tell the agent when to go on.", ""),
        NextAction::AnswerComments(_) => {
            (false, "You asked for changes", "The agent gets your comments with its next command.", "")
        }
        NextAction::MendState | NextAction::MendDependencies => {
            (true, "The plan's files need mending", "The validator names the lines.", "files")
        }
        NextAction::Abandon | NextAction::FinishClose | NextAction::Nothing => (
            true,
            "The plan cannot go on",
            "Agree smaller goals with the agent, or have it close the plan.",
            "timeline",
        ),
        NextAction::Approve(Some(Approval::Void)) => (
            true,
            "The plan changed after you approved it",
            "No step can be finished until you approve it again.",
            "changes",
        ),
        NextAction::Approve(_) => {
            (true, "Approve the plan, or ask for changes", "The agent waits for your answer.", "text")
        }
        NextAction::AskConsent(step) => {
            (true, "This step cannot be undone, and needs your consent", &*step.title, "steps")
        }
        NextAction::AskPastLeash(step) | NextAction::Unblock(step) => {
            (true, "A step is stuck: retry, skip or rethink?", &*step.title, "steps")
        }
        NextAction::TakeTurn { turn: Turn::Failed(_), .. } => {
            (true, "A step is stuck: retry, skip or rethink?", &*current, "steps")
        }
        NextAction::TakeTurn { turn: Turn::Over(_), .. } if view.approval.holds => {
            (false, "You accepted the plan", "The agent can now take it up.", "")
        }
        NextAction::TakeTurn { turn: Turn::Over(_), .. } => {
            (true, "The review is over: judge its plan", "The findings have each round's feedback.", "text")
        }
        NextAction::TakeTurn { .. } => (false, "The review is under way", &*current, ""),
        NextAction::ChooseDirection => (true, "Choose a new direction", "The last approach was given up.", "decisions"),
        NextAction::Close => {
            let see = if view.criteria.is_empty() { "steps" } else { "evidence" };
            (
                true,
                "Judge the result",
                "The work is finished. The plan closes when you tell the agent that you agree.",
                see,
            )
        }
        NextAction::FixCriterion(_) | NextAction::ReturnToStep(_) => {
            (true, "The goal is not met yet", "Choose between a small fix and another approach.", "evidence")
        }
        NextAction::Verify { .. } => {
            (false, "The agent is checking the result", "Each criterion needs fresh evidence.", "")
        }
        NextAction::Explore { .. } | NextAction::RateExploration => {
            (false, "The agent is exploring", "It records findings before it plans.", "")
        }
        NextAction::WritePlan(_) | NextAction::Decide(_) => {
            (false, "The agent is writing the plan", "You will be asked to approve it.", "")
        }
        _ if work.state()? == State::Plan => (false, "The plan is ready to start", "No step has been begun.", ""),
        _ => (false, "The agent is carrying out the plan", &*current, ""),
    };
    Ok(Need { yours, title, detail: show.inline(detail), see })
}
