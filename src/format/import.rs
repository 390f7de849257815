//! Any Markdown plan, read for what another format needs of it.

use super::phases::language::{self, Part};
use super::phases::seeds::{plain, uncounted};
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
    /// The source's lines that none of the above holds.
    pub rest: String,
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
        let rest = if self.rest.is_empty() { String::new() } else { format!("\nIt also says:\n\n{}", self.rest) };
        sections.iter().filter(|(_, items)| !items.is_empty()).map(section).chain([rest]).collect()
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
        let named = |names: &[&str]| names.iter().find_map(|name| document.section(name));
        let sections = [
            language::section(document, Part::Decisions),
            named(&["Success Criteria", "Acceptance Criteria", "Done When", "Verification", "Test Plan"]),
            named(&["Files To Modify", "Files To Change", "Critical Files", "Files"]),
        ];
        let [decisions, criteria, files] =
            sections.each_ref().map(|it| it.as_ref().map(entries::listed).unwrap_or_default());
        let goal = phases::goal(document).unwrap_or_default();

        let mut is_taken = vec![false; document.line_count()];
        let in_steps = found.iter().flat_map(|phase| phase.lines.start..phase.content_end(document));
        in_steps.for_each(|index| is_taken[index] = true);
        let lists = sections.iter().zip([&decisions, &criteria, &files]).filter(|(_, items)| !items.is_empty());
        let pointer = language::section(document, Part::Current);
        for section in lists.flat_map(|(section, _)| section).chain(&pointer) {
            section.lines().for_each(|line| is_taken[line.index] = true);
        }
        let rest = quoted(document, |line| !is_taken[line.index] && line.text.trim() != goal);
        Self {
            origin,
            goal: goal.into(),
            steps: found.iter().zip(1..).map(step).collect(),
            decisions,
            criteria,
            files,
            rest,
        }
    }
}

/// These lines under their headings, as a quotation, in which nothing is taken for a step or a status.
fn quoted(document: &Document, is_wanted: impl Fn(&Line) -> bool) -> String {
    let mut headings = document.headings().peekable();
    let (mut title, mut text) = (None, String::new());
    for line in document.lines().filter(|line| !line.is_blank()) {
        if let Some(heading) = headings.next_if(|heading| heading.line.index == line.index) {
            title = Some(heading.title).filter(|_| heading.level > 1);
        } else if is_wanted(&line) {
            text.extend(title.take().map(|title| format!("> **{}**\n", uncounted(title))));
            text += &format!("> {}\n", uncounted(line.text.trim_end()));
        }
    }
    text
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
