//! The text that the user judges, and how it has changed.

use super::Show;
use super::model::Comparison;
use super::plan::local_text;
use crate::base::diff::Difference;
use crate::base::text::digest;
use crate::engine::Work;
use crate::engine::comments::{Comment, CommentKind};
use crate::formats::Version;
use crate::world::error::Result;

pub fn version(text: &str) -> String {
    digest(text.as_bytes())
}

/// Among the engine's files for the plan: a version that the user has commented on.
pub fn copy_name(version: &str) -> String {
    format!("seen/{}.md", version.replace(|c: char| !c.is_ascii_hexdigit(), ""))
}

/// Compares the format's own versions, those that the user commented on, and the plan as it is now. Newest first.
pub fn comparisons(
    work: &Work,
    own: Vec<Version>,
    comments: &[Comment],
    is_approved: bool,
    show: Show,
) -> Result<Vec<Comparison>> {
    let mut versions = Vec::new();
    // Where agents take turns at the plan, every version is kept anyway.
    for comment in comments.iter().filter(|comment| comment.kind != CommentKind::Approval && work.can().changes_project)
    {
        let text = local_text(work, &copy_name(&comment.version), true)?;
        versions.extend((!text.is_empty()).then(|| Version {
            time: comment.time.clone(),
            name: "the version you commented on".into(),
            text,
        }));
    }
    versions.extend(own);
    versions.sort_by(|a, b| a.time.cmp(&b.time));
    // While a stored approval holds, little but the ticks can differ.
    if !(is_approved && work.can().stores_state) {
        versions.push(Version {
            time: String::new(),
            name: "the plan now".into(),
            text: work.plan()?.document.text().into(),
        });
    }
    let comparison = |pair: &[Version]| {
        let patch = Difference::between("", Some(pair[0].text.as_bytes()), Some(pair[1].text.as_bytes())).patch;
        let lines: Vec<_> = show.diff(&patch).into_iter().skip(1).collect();
        (!lines.is_empty()).then(|| Comparison { title: format!("From {} to {}", pair[0].name, pair[1].name), lines })
    };
    Ok(versions.windows(2).rev().filter_map(comparison).collect())
}
