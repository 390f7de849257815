//! The text that the user judges, and how it has changed.

use super::Show;
use super::model::{Comparison, PlanView};
use super::plan::local_text;
use crate::base::diff::Difference;
use crate::base::text::{digest, sort_by_text};
use crate::engine::Work;
use crate::model::Format;
use crate::world::error::Result;

pub struct Version {
    pub time: String,
    pub name: String,
    pub text: String,
}

pub fn text(work: &Work) -> Result<String> {
    Ok(match work.plan.format {
        Format::Iterative => work.plan_file()?.text().into(),
        Format::Phases | Format::Steps => work.light()?.document.text().into(),
        Format::Review => {
            let review = work.review()?;
            review.last_plan(review.round() + 1)?.map(|(_, plan)| plan.text().into()).unwrap_or_default()
        }
    })
}

pub fn version(text: &str) -> String {
    digest(text.as_bytes())
}

/// Among the engine's files for the plan: a version that the user has commented on.
pub fn copy_name(version: &str) -> String {
    format!("seen/{}.md", version.replace(|c: char| !c.is_ascii_hexdigit(), ""))
}

/// Compares the approved versions, those that the user commented on, and the plan as it is now.
pub fn compare_with_seen(work: &Work, view: &mut PlanView, approved: Vec<Version>, show: Show) -> Result<()> {
    let mut versions = Vec::new();
    for comment in view.comments.iter().filter(|comment| comment.kind != crate::engine::comments::CommentKind::Approval)
    {
        let text = local_text(work, &copy_name(&comment.version), true)?;
        versions.extend((!text.is_empty()).then(|| Version {
            time: comment.time.clone(),
            name: "the version you commented on".into(),
            text,
        }));
    }
    versions.extend(approved);
    sort_by_text(&mut versions, |version| version.time.clone());
    // While an iterative plan's approval holds, little but its ticks can differ.
    if !(view.approval.holds && work.is_iterative()) {
        versions.push(Version { time: String::new(), name: "the plan now".into(), text: text(work)? });
    }
    view.comparisons = compare(&versions, show);
    Ok(())
}

/// Each with the one before it, newest first.
pub fn compare(versions: &[Version], show: Show) -> Vec<Comparison> {
    let comparison = |pair: &[Version]| {
        let patch = Difference::between("", Some(pair[0].text.as_bytes()), Some(pair[1].text.as_bytes())).patch;
        let lines: Vec<_> = show.diff(&patch).into_iter().skip(1).collect();
        (!lines.is_empty()).then(|| Comparison { title: format!("From {} to {}", pair[0].name, pair[1].name), lines })
    };
    versions.windows(2).rev().filter_map(comparison).collect()
}
