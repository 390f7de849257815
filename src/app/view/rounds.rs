//! What a plan review adds to the page.

use super::model::{ApprovalView, Card, HappeningKind as Kind, PlanView};
use super::versions::{self, Version};
use super::{Show, files};
use crate::engine::Work;
use crate::formats::review::verdict::Verdict;
use crate::formats::review::{ACCEPTED, feedback_file, plan_file, verdict};
use crate::world::error::Result;

pub fn fill(work: &Work, view: &mut PlanView, show: Show) -> Result<()> {
    let review = work.review()?;
    let mut plans = Vec::new();
    for round in 1..=review.round() {
        let read = |name: String| Ok(files::read(work, &view.files, &name)?.filter(|document| !document.is_blank()));
        let version = |text: &str| Version { time: String::new(), name: format!("round {round}"), text: text.into() };
        plans.extend(read(plan_file(round))?.map(|plan| version(plan.text())));
        view.findings.extend(read(feedback_file(round))?.map(|feedback| Card {
            id: round.to_string(),
            title: show.inline(&format!("Feedback on round {round}")),
            tags: verdict::of(&feedback).map(|verdict| verdict.name().into()).into_iter().collect(),
            body: show.block(feedback.text()),
            ..Card::default()
        }));
    }
    let holds = review.log.has_field(ACCEPTED);
    view.approval = ApprovalView { holds, possible: !holds && !view.closed && !plans.is_empty(), gaps: Vec::new() };
    view.comparisons = versions::compare(&plans, show);

    for (round, own) in review.log.rounds().iter().zip(&mut view.steps) {
        own.body = show.block(&round.points.iter().map(|point| format!("- {point}\n")).collect::<String>());
        let kind = match round.verdict {
            Some(Verdict::Approve) => Kind::Done,
            Some(_) => Kind::Move,
            None => Kind::DeadEnd,
        };
        view.timeline.push(show.happening(kind, &own.step.title, &round.points.join("; "), ""));
    }
    view.timeline.extend(review.log.failure().map(|why| show.happening(Kind::DeadEnd, "An agent failed", why, "")));
    view.timeline.extend(review.log.outcome().map(|result| show.happening(Kind::Note, "Outcome", result, "")));
    view.timeline.extend(holds.then(|| show.happening(Kind::Approval, "Accepted by you", "", "")));
    Ok(())
}
