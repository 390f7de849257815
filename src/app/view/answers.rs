//! Takes what the user says in the page to disk.

use super::model::{Question, Topic};
use super::versions;
use crate::base::text::{clip, one_line};
use crate::engine::comments::{Comment, CommentKind};
use crate::engine::{Work, approval, comments, undo};
use crate::world::error::{Result, refused, usage};

const QUOTE_LIMIT: usize = 600;

pub fn record(mut work: Work, question: &Question) -> Result<()> {
    let workspace = work.project.workspace;
    if work.state()? == crate::model::State::Close {
        return Err(refused(format!("{} is closed", work.location.name), "Tell the agent in your conversation."));
    }
    work.project.require_own_local_files()?;
    let (plan, text) = (work.plan()?.document.text().to_string(), question.text.trim());
    let is_current = question.version == versions::version(&plan);
    let kind = match question.topic {
        Topic::Withdraw => {
            comments::answer(&work, "Withdrawn.", &|comment| comment.id == question.id)?;
            return work.save();
        }
        Topic::Approve if !is_current => {
            return Err(refused(
                "The plan has changed since you read it, so it was not approved.",
                "Read it again, then approve.",
            ));
        }
        Topic::Approve => {
            approval::give(&mut work, Some("in the viewer"))?;
            work.save()?;
            undo::remember(workspace, "approve")?;
            CommentKind::Approval
        }
        Topic::RequestChanges if !text.is_empty() || !comments::open(&work)?.is_empty() => CommentKind::Changes,
        _ if text.is_empty() => return Err(usage("the comment is empty", "Say what the agent should know.")),
        _ => CommentKind::Comment,
    };
    if is_current && kind != CommentKind::Approval {
        workspace.overwrite(&work.local(&versions::copy_name(&question.version)), plan)?;
    }
    let mut all = comments::load(&work)?;
    all.push(Comment {
        id: all.last().map_or(1, |last| last.id.saturating_add(1)),
        kind,
        about: clip(&one_line(&question.about), 80),
        quote: clip(question.quote.trim(), QUOTE_LIMIT),
        text: text.into(),
        time: workspace.now().timestamp(),
        version: clip(&question.version, 64),
        // A bare approval leaves nothing to answer: the plan's state tells the agent.
        reply: (kind == CommentKind::Approval && text.is_empty()).then(String::new),
    });
    comments::save(&work, &all)?;
    work.save()
}
