//! Phases that break their plan's pattern. Passing over one would make the plan look finished.

use super::label::{Label, Unit};
use super::marks::{is_status_label, mentions_any, starts_with_any};
use super::phase::{Phase, Shape};
use super::shapes::Reader;
use super::zones::{self, Zone};
use crate::base::markdown::{Document, Heading, Line, Section};
use crate::base::text::split_number;

const NOT_WORK: &str = "summary|overview|result|progress|future|backlog|later|optional|nice to have|deferred|idea|\
                        template|example|goal|objective|context|background|目标|目標|总结|进度|后续|可选";

/// The document's sections, and those that a phase's heading opens though it lacks its space: `###Phase 2`.
pub(super) fn sections(document: &Document) -> Vec<Section<'_>> {
    let is_glued = |line: Line| line.text.starts_with("##") && !line.text.trim_start_matches('#').starts_with(' ');
    if document.lines().any(is_glued) { with_glued(document) } else { document.sections().collect() }
}

fn with_glued(document: &Document) -> Vec<Section<'_>> {
    let (mut sections, mut open) = (Vec::<Section>::new(), Vec::<usize>::new());
    for line in document.lines() {
        let title = line.text.trim_start_matches('#');
        let glued = Heading { line, level: line.text.len() - title.len(), title: title.trim() };
        let is_phase = |heading: &Heading| {
            let has_label = |unit| Label::leading(heading.title, unit).is_some();
            !line.fenced && (2..=6).contains(&heading.level) && (has_label(Unit::Phase) || has_label(Unit::Step))
        };
        let Some(heading) = Heading::of(line).or_else(|| Some(glued).filter(is_phase)) else { continue };
        open.retain(|position| {
            let section = &mut sections[*position];
            let ends = heading.level <= section.heading.level && (heading.level > 1 || section.heading.level == 1);
            if ends {
                section.end = line.index;
            }
            !ends
        });
        open.push(sections.len());
        sections.push(Section { document, heading, end: document.line_count() });
    }
    sections
}

impl Reader<'_> {
    /// Headings without a number of their own, beside those of phases: `### Final Verification`.
    pub(super) fn unnumbered_siblings(&mut self, sections: &[Section], unit: Unit) {
        let count = self.document.line_count();
        let mut ids = vec![None; count];
        self.phases.iter().for_each(|phase| ids[phase.lines.start] = Some(phase.step.id.clone()));
        // For each heading's line, the level of the phases directly under it. The last place is the file's own.
        let mut phase_level = vec![0; count + 1];
        let (mut parents, mut latest) = (Vec::new(), [count; 7]);
        for Section { heading, .. } in sections {
            parents.push(latest[heading.level - 1]);
            if ids[heading.line.index].is_some() {
                phase_level[latest[heading.level - 1]] = heading.level;
            }
            latest[heading.level..].fill(heading.line.index);
        }
        let (mut previous, mut since) = (None::<String>, 0);
        for (section, parent) in sections.iter().zip(parents) {
            let (heading, start) = (section.heading, section.heading.line.index);
            if let Some(id) = ids[start].take() {
                (previous, since) = (Some(id), 0);
            } else if phase_level[parent] == heading.level
                && (heading.level > 2 || previous.is_some())
                && !self.taken[start..section.end].contains(&true)
                && let Some(mut phase) = self.as_extra(section, unit)
            {
                since += 1;
                phase.step.id = previous.as_deref().map(|previous| self.id_after(previous, since)).unwrap_or_default();
                self.add(phase);
            }
        }
    }

    fn as_extra(&self, section: &Section, unit: Unit) -> Option<Phase> {
        let (title, start) = (section.heading.title, section.heading.line.index);
        if matches!(self.zones[start], Zone::Aside | Zone::Current) || is_status_label(title) {
            return None;
        }
        let phase = Phase::read(self.document, Shape::Heading, start..section.end, &title[..0], title);
        let has_status_line = phase.status_words().is_some();
        let is_work = if zones::sets_aside(title) || mentions_any(title, NOT_WORK) {
            has_status_line && matches!(self.zones[start], Zone::Phases | Zone::Work)
        } else if section.heading.level > 2 || mentions_any(title, unit.words()) || mentions_any(title, "final") {
            // `Final phase: Ship` needs no status, as `Phase 3: Ship` needs none.
            let label = title.split_once(':').and_then(|(label, _)| label.rsplit(' ').next()).unwrap_or_default();
            starts_with_any(label, unit.words()).is_some()
                || phase.is_stated() && !phase.step.title.is_empty()
                || !phase.open_tasks().is_empty()
        } else {
            // Any section of the plan is a sibling here, so boxes alone do not make one a phase.
            has_status_line && phase.statements[0].is_known()
        };
        is_work.then_some(phase)
    }

    /// The next number if the plan does not use it, or else one between.
    fn id_after(&self, previous: &str, distance: u32) -> String {
        let Some((number, _)) = split_number(previous) else { return String::new() };
        let [next, own] = [1, distance].map(|step| number.saturating_add(step).to_string());
        let is_used = self.latest.contains_key(&next) || self.latest.contains_key(&own);
        if is_used { format!("{previous}.{distance}") } else { own }
    }
}
