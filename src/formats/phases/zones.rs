//! What each part of a plan is for, as its headings say.

use super::label::Unit;
use super::marks::mentions_any;
use crate::base::markdown::Document;

#[derive(Clone, Copy, PartialEq)]
pub enum Zone {
    /// Says that it lists the phases or steps.
    Phases,
    /// May list them: "Plan", "Tasks".
    Work,
    Other,
    /// Says which phase is under way.
    Current,
    /// Questions, logs and criteria, whose boxes and tables are not the work.
    Aside,
}

const CURRENT: &str = "current|aktuelle|actual|atual|当前|當前|目前|現在|현재|الحالية";
const ASIDE: &str = "question|criteria|prerequisite|error|decision|note|risk|blocker|checkpoint|next step|assumption|\
                     constraint|legend|out of scope|fehler|entscheidung|问题|問題|错误|錯誤|决策|決策|风险|备注|验收|下一步|\
                     الأخطاء|القرارات";
const WORK: &str =
    "plan|todo|to-do|checklist|implementation|roadmap|workstream|approach|changes|计划|計劃|計画|계획|المراحل";

/// Whether a heading with this title opens something other than work.
pub fn sets_aside(title: &str) -> bool {
    mentions_any(title, CURRENT) || mentions_any(title, ASIDE)
}

/// The zone of each line.
pub fn of(document: &Document) -> Vec<Zone> {
    let mut zones = vec![Zone::Other; document.line_count()];
    for section in document.sections().filter(|section| section.heading.level > 1) {
        let (title, start) = (section.heading.title, section.heading.line.index);
        let zone = match () {
            _ if mentions_any(title, CURRENT) => Zone::Current,
            _ if mentions_any(title, ASIDE) => Zone::Aside,
            _ if mentions_any(title, Unit::Phase.words()) || mentions_any(title, "steps") => Zone::Phases,
            _ if zones[start] != Zone::Other || mentions_any(title, "test plan|rollback") => continue,
            _ if mentions_any(title, WORK) || mentions_any(title, Unit::Step.words()) => Zone::Work,
            _ => continue,
        };
        zones[start + 1..section.end].fill(zone);
    }
    zones
}
