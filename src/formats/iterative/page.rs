//! What the page shows of a plan's findings, decisions and approved versions.

use std::collections::BTreeSet;

use super::{
    DECISIONS, FINDINGS, FINDINGS_DIR, VERIFICATION, approval, decisions, findings, plan, state, verification,
};
use crate::base::markdown::{Document, links};
use crate::base::path;
use crate::base::text::{backticked, fits};
use crate::formats::{Card, Claim, Location, Page, PageReader, Version};
use crate::world::error::{Result, tolerate};

pub fn of(location: &Location, reader: &PageReader) -> Result<Page> {
    let claim = |row: &verification::CriterionRow| Claim {
        criterion: row.criterion.into(),
        passed: (row.says("PASS") || row.says("FAIL")).then(|| row.says("PASS")),
        method: row.method.into(),
        evidence: row.evidence.into(),
    };
    Ok(Page {
        findings: (reader.read)(FINDINGS)?
            .map(|index| finding_cards(location, &index, reader))
            .transpose()?
            .unwrap_or_default(),
        decisions: (reader.read)(DECISIONS)?.iter().flat_map(decisions::entries).map(decision_card).collect(),
        versions: approved_versions(location)?,
        claims: (reader.read)(VERIFICATION)?.iter().flat_map(verification::criteria).map(|row| claim(&row)).collect(),
        ..Page::default()
    })
}

fn approved_versions(location: &Location) -> Result<Vec<Version>> {
    let file = location.state_file()?;
    let lines: Vec<&str> = file.iter().flat_map(|file| file.logged(state::APPROVED)).collect();
    let copy_of = |line: &str| approval::version_file(line.split(' ').next().unwrap_or_default());
    lines.iter().for_each(|line| location.want(&[&copy_of(line)]));
    let mut versions = Vec::new();
    for line in lines {
        let Ok(Some(copy)) = tolerate(location.read(&copy_of(line)))? else { continue };
        let time = line.split([' ', ')']).find(|word| fits(word, "0000-00-00T00:00:00Z")).unwrap_or_default();
        versions.push(Version {
            time: time.into(),
            name: format!("approved version {}", versions.len() + 1),
            text: copy.text().into(),
        });
    }
    Ok(versions)
}

fn finding_cards(location: &Location, index: &Document, reader: &PageReader) -> Result<Vec<Card>> {
    let constraints = plan::bullets(index, findings::CONSTRAINTS);
    let body = format!("- {}", constraints.join("\n- "));
    let mut cards = Vec::from_iter((!constraints.is_empty()).then(|| Card {
        id: "constraints".into(),
        title: "Constraints".into(),
        body,
        ..Card::default()
    }));
    let mut unlisted: BTreeSet<String> =
        location.markdown_in(FINDINGS_DIR)?.iter().map(|name| path::join(FINDINGS_DIR, name)).collect();
    let mut entries = Vec::new();
    for line in findings::indexed(index) {
        let link = links(line.text).into_iter().next();
        let file = link.as_ref().and_then(|link| findings::linked_file(&link.target)).unwrap_or_default();
        unlisted.remove(&file);
        entries.push((findings::without_link(&line), link.map(|link| link.label), file));
    }
    // Reviews and sweeps are not in the index.
    entries.extend(unlisted.into_iter().map(|file| (path::split_name(&file).0.into(), None, file)));
    for ((line, label, file), number) in entries.into_iter().zip(1..) {
        let detail = (reader.read)(&file)?.map(|detail| without_padding(&detail));
        let title = format!("{number}. {}", label.filter(|_| detail.is_some()).unwrap_or(line));
        cards.push(Card { id: number.to_string(), title, body: detail.unwrap_or_default(), ..Card::default() });
    }
    Ok(cards)
}

/// A finding's file without its title, and without the sections that `finding` only pads it with.
fn without_padding(detail: &Document) -> String {
    let sections: Vec<_> = detail.sections().filter(|section| section.heading.level == 2).collect();
    let Some(first) = sections.first() else { return detail.visible().into() };
    let opening = detail.lines_in(0..first.heading.line.index).filter(|line| !line.text.starts_with("# "));
    let mut text: String = opening.flat_map(|line| [line.text, "\n"]).collect();
    for (position, section) in sections.iter().enumerate() {
        let (body, is_repeat) = (section.body(), position > 0 && section.body() == first.body());
        if position == 0 && section.heading.is("Summary") {
            text += &format!("\n{body}\n");
        } else if !is_repeat && !["", "None noted."].contains(&body) {
            text += &format!("\n## {}\n{body}\n", section.heading.title);
        }
    }
    text
}

fn decision_card(entry: decisions::DecisionEntry) -> Card {
    let shown_apart =
        ["Decision", decisions::ANCHOR_REFS].map(|label| entry.field_line(label).map(|(line, _)| line.index));
    let rest = entry.section.lines().filter(|line| !shown_apart.contains(&Some(line.index)));
    Card {
        id: entry.id.as_str().into(),
        title: format!("{} {}", entry.id, entry.field("Decision").unwrap_or_default()),
        tags: [entry.phase, entry.date].into_iter().filter(|tag| *tag != "-").map(String::from).collect(),
        body: rest.flat_map(|line| [line.text, "\n"]).collect(),
        anchors: backticked(&entry.anchor_refs().unwrap_or_default()).map(String::from).collect(),
    }
}
