//! What the user wrote in the viewer. It is handed to the agent until the agent has answered it.
//! It stays on this machine, so that a cloned repository cannot speak for the user.

use serde::{Deserialize, Serialize};

use super::Work;
use crate::world::error::{ErrorKind, Result, tolerate};

pub const FILE: &str = "comments.json";

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum CommentKind {
    Comment,
    Changes,
    Approval,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Comment {
    pub id: u32,
    pub kind: CommentKind,
    /// Such as `step 2`.
    pub about: String,
    pub quote: String,
    pub text: String,
    pub time: String,
    /// Of the plan that was on screen.
    pub version: String,
    /// None while it waits for the agent.
    pub reply: Option<String>,
}

impl Comment {
    pub fn is_open(&self) -> bool {
        self.reply.is_none()
    }
}

pub fn load(work: &Work) -> Result<Vec<Comment>> {
    let (workspace, location) = (work.project.workspace, work.local(FILE));
    let Some(bytes) = workspace.bytes(&location)? else { return Ok(Vec::new()) };
    serde_json::from_slice(&bytes).map_err(|error| {
        let message = format!("cannot read {}: it is damaged at line {}", workspace.shown(&location), error.line());
        ErrorKind::Unreadable.stop(message, "Mend it, or delete it and lose the viewer's comments.")
    })
}

pub fn save(work: &Work, comments: &[Comment]) -> Result<()> {
    work.project.hide_local_files()?;
    work.project.workspace.write(&work.local(FILE), super::record::to_json(&comments))
}

pub fn open(work: &Work) -> Result<Vec<Comment>> {
    let open: Vec<Comment> = load(work)?.into_iter().filter(Comment::is_open).collect();
    let is_cloned = !open.is_empty() && tolerate(work.project.require_own_local_files())?.is_err();
    Ok(if is_cloned { Vec::new() } else { open })
}

/// Gives the open comments that `chosen` picks this reply, and counts them.
pub fn answer(work: &Work, reply: &str, chosen: &dyn Fn(&Comment) -> bool) -> Result<usize> {
    let (mut comments, mut count) = (load(work)?, 0);
    for comment in comments.iter_mut().filter(|comment| comment.is_open() && chosen(comment)) {
        (comment.reply, count) = (Some(reply.into()), count + 1);
    }
    if count > 0 {
        save(work, &comments)?;
    }
    Ok(count)
}

/// The user's yes replaces their earlier no.
pub fn settle_requests(work: &Work) -> Result<()> {
    answer(work, "Settled by your approval.", &|comment| comment.kind == CommentKind::Changes).map(drop)
}
