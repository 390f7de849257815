//! The one place that words what the engine gives: outcomes, refusals and the next action, as text and as JSON.

pub mod brief;
mod check;
mod completion;
pub mod list;
pub mod next;
mod outcome;
pub mod refusal;
pub mod screens;
pub mod tidy;

use crate::app::reply::{Reply, say};
use crate::base::text::shell_word;
use crate::engine::comments::{self, Comment};
use crate::engine::settings::Commits;
use crate::engine::{Work, lifecycle};
use crate::model::State;
use crate::world::error::Result;

/// Tells what has come of the command so far.
pub fn outcomes(work: &mut Work) -> Result<Reply> {
    let mut reply = Reply::default();
    add_outcomes(work, &mut reply)?;
    Ok(reply)
}

pub fn add_outcomes(work: &mut Work, reply: &mut Reply) -> Result<()> {
    std::mem::take(&mut work.outcomes).into_iter().try_for_each(|it| outcome::tell(work, it, reply))
}

/// Ends a command with what is still untold, and saves the record.
pub fn finish(mut work: Work, mut reply: Reply) -> Result<Reply> {
    add_outcomes(&mut work, &mut reply)?;
    work.save()?;
    Ok(reply)
}

/// The same, and says what comes next.
pub fn conclude(mut work: Work, mut reply: Reply) -> Result<Reply> {
    add_outcomes(&mut work, &mut reply)?;
    let (next, waiting) = (next::of(&work)?, comments::open(&work)?.len());
    if waiting > 0 {
        say!(reply, "{waiting} comment(s) from the user wait for an answer: {}.", command(&work, "comments"));
    }
    reply.line(&next.text());
    reply.data["next"] = next.command.into();
    reply.data["state"] = work.state_text()?.into();
    finish(work, reply)
}

/// A command on this plan, in backticks, that can be pasted.
pub fn command(work: &Work, rest: &str) -> String {
    format!("`{}`", work.project.command(&if work.needs_naming { naming_plan(work, rest) } else { rest.into() }))
}

fn naming_plan(work: &Work, command: &str) -> String {
    let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
    format!("{verb} --plan {} {rest}", shell_word(&work.location.name)).trim_end().into()
}

/// A path as the reader would type it.
fn shown(work: &Work, path: &str) -> String {
    work.project.workspace.shown(path)
}

/// What to do in a state, printed on entering it.
pub fn rules_of(state: State) -> &'static str {
    match state {
        State::Explore => include_str!("states/explore.md"),
        State::Plan => include_str!("states/plan.md"),
        State::Execute => include_str!("states/execute.md"),
        State::Reflect => include_str!("states/reflect.md"),
        State::Pivot => include_str!("states/pivot.md"),
        _ => "",
    }
}

pub fn commit_setting(commits: Commits) -> String {
    let effect = match commits {
        Commits::Subject => "each step is committed, with its tag in the subject",
        Commits::Trailer => "each step is committed, with its tag in a trailer",
        Commits::None => "nothing is committed",
    };
    format!("Commits: {effect} (`config commits subject|trailer|none` changes that).")
}

pub fn comment(comment: &Comment) -> String {
    let mut lead = ["comment", "asks for changes", "with the approval"][comment.kind as usize].to_string();
    lead.extend((!comment.about.is_empty()).then(|| format!(" on {}", comment.about)));
    lead.extend(
        (!comment.quote.is_empty()).then(|| format!(" on \"{}\"", crate::base::text::one_line(&comment.quote))),
    );
    format!("#{} {lead}{}{}", comment.id, if comment.text.is_empty() { "" } else { ": " }, comment.text)
}

pub fn retired(retired: &lifecycle::Retired) -> Reply {
    let mut reply = Reply { data: serde_json::json!(retired), ..Reply::of(&format!("Retired {}.", retired.id)) };
    say!(reply, "  Anchors marked [STALE]: {} across {} file(s).", retired.anchors, retired.files);
    match &retired.kept_at {
        Some(folder) => say!(reply, "  Plan directory: removed. A copy is in {folder}/."),
        None => say!(reply, "  Plan directory: not present (nothing to remove)."),
    }
    say!(reply, "  What plans/DECISIONS.md holds of this plan stays there.");
    reply
}
