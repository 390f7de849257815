//! What the plan needs from the user. It follows from the command that the agent is told to run next.

use super::Show;
use super::model::{Need, PlanView};
use crate::engine::{Work, next};
use crate::model::{Format, Status};
use crate::world::error::Result;

pub fn of(work: &Work, view: &PlanView, show: Show) -> Result<Need> {
    let command = next::of(work)?.command;
    let words: Vec<&str> = command.split(' ').collect();
    let at_hand = view
        .steps
        .iter()
        .map(|view| &view.step)
        .find(|step| matches!(step.status, Status::InProgress | Status::Failed | Status::Blocked));
    let step = at_hand.map_or(String::new(), |step| step.title.clone());
    let is_held = at_hand.is_some_and(|step| step.status != Status::InProgress);
    let was_approved = view.state != "PLAN" && !view.comparisons.is_empty();
    let (yours, title, detail, see) = match (words[0], view.state.as_str()) {
        _ if view.closed => (false, "This plan is closed", "Its findings and decisions are kept for later plans.", ""),
        ("resume", _) => (true, "The plan is paused", "Tell the agent when to go on.", ""),
        ("comments", _) => (false, "You asked for changes", "The agent gets your comments with its next command.", ""),
        ("validate", _) => (true, "The plan's files need mending", "The validator names the lines.", "files"),
        ("close", _) => (
            true,
            "The plan cannot go on",
            "Agree smaller goals with the agent, or have it close the plan.",
            "timeline",
        ),
        ("approve", _) if was_approved && view.format != Format::Review => (
            true,
            "The plan changed after you approved it",
            "No step can be finished until you approve it again.",
            "changes",
        ),
        ("approve", _) => (true, "Approve the plan, or ask for changes", "The agent waits for your answer.", "text"),
        _ if words.contains(&"--consent") => {
            (true, "This step cannot be undone, and needs your consent", step.as_str(), "steps")
        }
        _ if is_held => (true, "A step is stuck: retry, skip or rethink?", step.as_str(), "steps"),
        (_, "PIVOT") => (true, "Choose a new direction", "The last approach was given up.", "decisions"),
        (_, "REFLECT") if view.format == Format::Review && !view.approval.holds => {
            (true, "The review is over: judge its plan", "The findings have each round's feedback.", "text")
        }
        ("go", "REFLECT") if words.contains(&"close") => (
            true,
            "Judge the result",
            "The work is finished. The plan closes when you tell the agent that you agree.",
            if work.is_iterative() { "evidence" } else { "steps" },
        ),
        ("go", "REFLECT") => {
            (true, "The goal is not met yet", "Choose between a small fix and another approach.", "evidence")
        }
        (_, "REFLECT") if view.format == Format::Review => {
            (false, "You accepted the plan", "The agent can now take it up.", "")
        }
        (_, "REFLECT") => (false, "The agent is checking the result", "Each criterion needs fresh evidence.", ""),
        (_, "EXPLORE") => (false, "The agent is exploring", "It records findings before it plans.", ""),
        (_, "PLAN") if view.format == Format::Review => (false, "The review is under way", step.as_str(), ""),
        (_, "PLAN") if work.is_iterative() => {
            (false, "The agent is writing the plan", "You will be asked to approve it.", "")
        }
        (_, "PLAN") => (false, "The plan is ready to start", "No step has been begun.", ""),
        _ => (false, "The agent is carrying out the plan", step.as_str(), ""),
    };
    Ok(Need { yours, title, detail: show.inline(detail), see })
}
