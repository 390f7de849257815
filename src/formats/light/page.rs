//! What the page shows of a light plan, and what its files say has happened.

use super::LightPlan;
use crate::base::markdown::Section;
use crate::formats::phases::entries::listed;
use crate::formats::phases::language::{self, Part};
use crate::formats::phases::{FINDINGS, Phase, Shape, ledger};
use crate::formats::{Card, Page, PageReader, Version, steps};
use crate::model::{Approval, Event, Fact, Status};
use crate::world::error::Result;

impl LightPlan<'_> {
    pub fn page(&self, reader: &PageReader) -> Result<Page> {
        let card = |(text, number): (String, usize)| {
            let (title, body) = text.split_once(" — ").unwrap_or((&text, ""));
            Card { id: number.to_string(), title: title.into(), body: body.into(), ..Card::default() }
        };
        let cards = |sections: Vec<Section>| {
            sections.iter().flat_map(listed).map(|text| (reader.censor)(&text)).zip(1..).map(card).collect()
        };
        let under = |phase: &Phase| {
            let lines = self.document.lines_in(phase.lines.start + 1..phase.lines.end);
            lines.filter(|_| phase.shape != Shape::Row).flat_map(|line| [line.text, "\n"]).collect()
        };
        let approved = if self.approval()? == Approval::Holds { None } else { self.attested_text()? };
        let version =
            |text: &str| Version { time: String::new(), name: "the approved version".into(), text: text.into() };
        Ok(Page {
            findings: match (reader.read)(FINDINGS)? {
                Some(findings) => Card::of_sections(&findings, ""),
                None => cards(Vec::from_iter(self.document.section(steps::NOTES))),
            },
            decisions: cards(language::sections(&self.document, Part::Decisions)),
            versions: Vec::from_iter(approved.map(|old| version(old.text()))),
            step_texts: self.phases.iter().map(under).collect(),
            ..Page::default()
        })
    }

    pub fn history(&self) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        for name in self.ledgers()? {
            events.extend(ledger::events(&self.bytes(&self.beside(&name))?.unwrap_or_default()));
        }
        events.sort_by(|a, b| a.time.cmp(&b.time));
        if !events.is_empty() {
            return Ok(events);
        }
        // Without a ledger there are no times, and the plan tells only what went wrong and what was finished.
        let failed =
            |step, text: &str| Event::told(1, step, "", Fact::Failed { text: text.into(), tries: 0, fixes: 0 });
        let notes = self.document.section(steps::NOTES).as_ref().map(listed).unwrap_or_default();
        let mut tries = std::collections::BTreeMap::<_, Vec<_>>::new();
        notes
            .iter()
            .filter_map(|note| failed_try(note))
            .for_each(|(id, text)| tries.entry(id).or_default().push(failed(Some(id), text)));
        for step in &self.steps {
            events.extend(tries.remove(step.id.as_str()).unwrap_or_default());
            events.extend(
                match step.status {
                    Status::Done => Some(Fact::Done { subject: step.title.clone(), proof: None }),
                    Status::Skipped => Some(Fact::Skipped { why: String::new() }),
                    _ => None,
                }
                .map(|fact| Event::told(1, Some(&step.id), "", fact)),
            );
        }
        let errors = language::section(&self.document, Part::Errors).as_ref().map(listed).unwrap_or_default();
        events.extend(
            errors.iter().map(|text| Event::told(1, None, "", Fact::Remark { text: format!("Error: {text}") })),
        );
        Ok(events)
    }
}

/// The step and the text of a note `Step 2, attempt 1: text`.
fn failed_try(note: &str) -> Option<(&str, &str)> {
    let (lead, rest) = note.split_once(", attempt ")?;
    Some((lead.rsplit_once("Step ")?.1, rest.split_once(": ")?.1))
}
