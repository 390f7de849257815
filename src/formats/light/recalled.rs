//! Which parts of a light plan's files, or of a review's, are worth recalling.

use crate::base::markdown::{Document, Section};
use crate::base::text::Loose;
use crate::formats::phases::language::{self, Part};
use crate::formats::{phases, review, steps};

#[derive(Clone, Copy)]
pub enum Topic {
    Decisions,
    Failures,
    Findings,
}

pub struct Parts<'a> {
    pub goal: Option<String>,
    /// In the order of the file. One may lie inside another.
    pub sections: Vec<(Section<'a>, Topic)>,
    /// Whether the text outside those sections is findings.
    pub is_findings: bool,
}

/// `name` is the file's. None if it holds nothing to recall.
pub fn parts<'a>(plan: &str, name: &str, document: &'a Document) -> Option<Parts<'a>> {
    let is_review = plan.starts_with(review::PREFIX);
    let is_findings =
        if is_review { name == review::TASK || name.starts_with("feedback-") } else { name == phases::FINDINGS };
    let is_foreign = name == steps::ROOT_FILE && !steps::is_plan(document);
    if is_review && !is_findings || is_foreign {
        return None;
    }
    let named = [(Part::Decisions, Topic::Decisions), (Part::Errors, Topic::Failures)]
        .map(|(part, topic)| (language::sections(document, part), topic));
    let topic_of = |section: &Section| {
        let heading = section.heading;
        let is_among =
            |all: &[Section]| all.binary_search_by_key(&heading.line.index, |it| it.heading.line.index).is_ok();
        match named.iter().find(|(all, _)| is_among(all)).map(|(_, topic)| *topic) {
            None if heading.is(steps::BLOCKERS) || heading.title.begins("Issues Enc") => Some(Topic::Failures),
            None if heading.title.contains("[FAILED]") => Some(Topic::Failures),
            None if heading.is(steps::NOTES) => Some(Topic::Findings),
            known => known,
        }
    };
    Some(Parts {
        goal: phases::goal(document).filter(|_| !is_findings && name != phases::PROGRESS).map(String::from),
        sections: document.sections().filter_map(|section| topic_of(&section).map(|topic| (section, topic))).collect(),
        is_findings,
    })
}
