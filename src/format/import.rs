//! Any Markdown plan, read for what another format needs of it.

use super::phases::language::{self, Part};
use super::phases::seeds::plain;
use super::phases::{self, Phase, entries, shapes};
use crate::markdown::{Document, Line, inert, inline_code};
use crate::model::{Status, Step};

#[derive(Default)]
pub struct Draft {
    /// The file that it was read from, if any.
    pub origin: String,
    pub goal: String,
    /// Each step, and the lines that go under it. Ids count from 1, and `deps` follow them.
    pub steps: Vec<(Step, String)>,
    pub decisions: Vec<String>,
    pub criteria: Vec<String>,
    pub files: Vec<String>,
}

impl Draft {
    pub fn new(goal: &str, titles: &[&str]) -> Self {
        let step = |(title, number): (&&str, usize)| {
            (Step::new(number.to_string(), plain(title), Status::Pending, 0), String::new())
        };
        Self { goal: goal.into(), steps: titles.iter().zip(1..).map(step).collect(), ..Self::default() }
    }

    /// What a light plan has no section of its own for.
    pub fn appendix(&self) -> String {
        let origin: Vec<String> =
            Some(&self.origin).filter(|origin| !origin.is_empty()).iter().map(|origin| inline_code(origin)).collect();
        let sections = [("Success Criteria", &self.criteria), ("Files", &self.files), ("Imported From", &origin)];
        let section = |(name, items): &(&str, &Vec<String>)| {
            items.iter().fold(format!("\n## {name}\n"), |text, item| text + &entries::bullet(item) + "\n")
        };
        sections.iter().filter(|(_, items)| !items.is_empty()).map(section).collect()
    }

    pub fn read(document: &Document, origin: String) -> Self {
        let found = shapes::read_eagerly(document);
        let mut numbers = std::collections::BTreeMap::new();
        for (phase, number) in found.iter().zip(1usize..) {
            numbers.insert(phase.step.id.clone(), number);
        }
        let step = |(phase, number): (&Phase, usize)| {
            let deps = phase.step.deps.iter().filter_map(|id| numbers.get(id)).map(usize::to_string).collect();
            let step = Step { id: number.to_string(), title: plain(&phase.step.title), deps, ..phase.step.clone() };
            (step, detail(document, phase))
        };
        let listed = |names: &[&str]| {
            names.iter().find_map(|name| document.section(name)).as_ref().map(entries::listed).unwrap_or_default()
        };
        Self {
            origin,
            goal: phases::goal(document).unwrap_or_default().into(),
            steps: found.iter().zip(1..).map(step).collect(),
            decisions: language::section(document, Part::Decisions).as_ref().map(entries::listed).unwrap_or_default(),
            criteria: listed(&["Success Criteria", "Acceptance Criteria", "Done When", "Verification", "Test Plan"]),
            files: listed(&["Files To Modify", "Files To Change", "Critical Files", "Files"]),
        }
    }
}

/// What is under a step, without the lines that each format writes in its own way.
fn detail(document: &Document, phase: &Phase) -> String {
    let status_line = phase.status_words().map(|range| document.line_at(range.start).index);
    let is_ours = |line: &Line| {
        Some(line.index) == status_line || ["Depends on", "DependsOn"].iter().any(|label| line.field(label).is_some())
    };
    let lines = document.lines_in(phase.lines.start + 1..phase.content_end(document));
    let kept: Vec<&str> = lines.filter(|line| !is_ours(line)).map(|line| line.text.trim_end()).collect();
    let indents =
        kept.iter().filter(|text| !text.is_empty()).map(|text| text.bytes().take_while(|b| *b == b' ').count());
    let indent = indents.min().unwrap_or_default();
    let text: Vec<&str> = kept.iter().map(|text| text.get(indent..).unwrap_or_default()).collect();
    inert(text.join("\n").trim_matches('\n')).lines().map(|line| format!("{line}\n")).collect()
}
