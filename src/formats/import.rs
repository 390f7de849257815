//! Any Markdown plan, read for what another format needs of it.

use super::Format;
use super::phases::language::{self, Part};
use super::phases::seeds::{step_title, uncounted};
use super::phases::{self, Phase, dependencies, eager, entries, restyle};
use crate::base::markdown::{Document, Heading, Line, Row, Section, inert, inline_code};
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
    /// The source's lines that none of the above holds. An iterative plan gets a copy of the source instead.
    pub rest: String,
}

impl Draft {
    pub fn new(goal: &str, titles: &[&str]) -> Self {
        let step = |(title, number): (&&str, usize)| {
            (Step::new(number.to_string(), step_title(title), Status::Pending, 0), String::new())
        };
        Self { goal: goal.into(), steps: titles.iter().zip(1..).map(step).collect(), ..Self::default() }
    }

    /// For a plan whose steps only its own format can read.
    pub fn take_from(&mut self, plan: crate::model::Plan) {
        let number = |id: &String| Some((plan.steps.iter().position(|step| step.id == *id)? + 1).to_string());
        let step = |step: &Step| {
            Some((
                Step { id: number(&step.id)?, deps: step.deps.iter().filter_map(number).collect(), ..step.clone() },
                String::new(),
            ))
        };
        self.steps = plan.steps.iter().filter_map(step).collect();
        (self.goal, self.criteria, self.files) = (plan.goal.unwrap_or_default(), plan.criteria, plan.files);
    }

    /// What a light plan has no section of its own for.
    pub fn appendix(&self) -> String {
        let origin: Vec<String> =
            Some(&self.origin).filter(|origin| !origin.is_empty()).iter().map(|origin| inline_code(origin)).collect();
        let sections = [("Success Criteria", &self.criteria), ("Files", &self.files), ("Imported From", &origin)];
        let section = |(name, items): &(&str, &Vec<String>)| {
            items.iter().fold(format!("\n## {name}\n"), |text, item| text + &crate::base::markdown::bullet(item) + "\n")
        };
        let rest = if self.rest.is_empty() { String::new() } else { format!("\nIt also says:\n\n{}", self.rest) };
        sections.iter().filter(|(_, items)| !items.is_empty()).map(section).chain([rest]).collect()
    }

    /// `format` is that of the plan to be made.
    pub fn read(document: &Document, origin: String, format: &dyn Format) -> Self {
        let mut found = eager::read(document);
        if format.info().name == super::steps::FORMAT.info.name {
            found = eager::steps_within(document, &found).unwrap_or(found);
        }
        let named = |names: &[&str]| Vec::from_iter(names.iter().find_map(|name| document.section(name)));
        let is_in_step =
            |line| found.iter().any(|phase| (phase.lines.start..phase.content_end(document)).contains(&line));
        let criteria =
            super::shared::lists::criteria_sections(document, |section| !is_in_step(section.heading.line.index));
        let sections = [
            language::sections(document, Part::Decisions),
            if criteria.is_empty() { named(&["Verification", "Test Plan"]) } else { criteria },
            named(&["Files To Modify", "Files To Change", "Critical Files", "Files"]),
        ];
        let [decisions, criteria, files] = sections.each_ref().map(|it| it.iter().flat_map(entries::listed).collect());
        let goal = phases::goal(document).unwrap_or_default();
        let rest = if !format.info().capabilities.stores_state {
            rest(document, &found, &sections.concat(), goal)
        } else {
            String::new()
        };
        Self { origin, goal: goal.into(), steps: numbered(document, &found), decisions, criteria, files, rest }
    }
}

fn numbered(document: &Document, found: &[Phase]) -> Vec<(Step, String)> {
    let mut numbers = std::collections::BTreeMap::new();
    for (phase, number) in found.iter().zip(1usize..) {
        numbers.insert(phase.step.id.clone(), number);
    }
    let step = |(phase, number): (&Phase, usize)| {
        // Where the numbers start again, a dependency means the latest step with that number.
        if let Some((id, _)) = phase.step.id.split_once('@') {
            numbers.insert(id.into(), number);
        }
        let deps: Vec<String> = phase.step.deps.iter().filter_map(|id| numbers.get(id)).map(usize::to_string).collect();
        let detail = detail(document, phase, deps.len() == phase.step.deps.len());
        (Step { id: number.to_string(), title: step_title(&phase.step.title), deps, ..phase.step.clone() }, detail)
    };
    found.iter().zip(1..).map(step).collect()
}

/// The quotation of all that is no step, no goal and no entry of `lists`.
fn rest(document: &Document, steps: &[Phase], lists: &[Section], goal: &str) -> String {
    let mut is_taken = vec![false; document.line_count()];
    steps.iter().for_each(|phase| is_taken[phase.lines.start..phase.content_end(document)].fill(true));
    let is_entry = |line: &Line| Row::of(*line).is_some() || line.item().is_some_and(|item| item.indent < 2);
    let entries = lists.iter().flat_map(Section::lines).filter(is_entry);
    let pointer = language::section(document, Part::Current);
    entries.chain(pointer.iter().flat_map(Section::lines)).for_each(|line| is_taken[line.index] = true);
    quoted(document, |line| !is_taken[line.index] && line.text.trim() != goal)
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
fn detail(document: &Document, phase: &Phase, has_its_deps: bool) -> String {
    let status_line = phase.status_words().map(|range| document.line_at(range.start).index);
    let mut in_part = false;
    let carried = |line: Line| {
        in_part |= Heading::of(line).is_some();
        let text = line.text.trim_end();
        let indent = &text[..text.len() - text.trim_start().len()];
        if Some(line.index) == status_line {
            let said = restyle::status_with_remark(document, phase);
            let unread = || phase.has_unknown_status().then(|| text.into());
            return said.map(|said| format!("{indent}- Status in the source: {said}")).or_else(unread);
        }
        match (dependencies::of(&line).filter(|_| !line.fenced), Heading::of(line)) {
            (Some(found), _) if !found.has_prose && has_its_deps && !in_part => None,
            // Its numbers are the source's, and must not be read as the new plan's.
            (Some(found), _) if !found.ids.is_empty() => Some(text.replacen([':', '：'], " in the source:", 1)),
            (_, Some(heading)) => Some(format!("**{}**", heading.title.replace("**", ""))),
            _ => Some(text.into()),
        }
    };
    let lines = document.lines_in(phase.lines.start + 1..phase.content_end(document));
    let kept: Vec<String> = lines.filter_map(carried).collect();
    let indents =
        kept.iter().filter(|text| !text.is_empty()).map(|text| text.bytes().take_while(|b| *b == b' ').count());
    let indent = indents.min().unwrap_or_default();
    let text: Vec<&str> = kept.iter().map(|text| text.get(indent..).unwrap_or_default()).collect();
    inert(text.join("\n").trim_matches('\n')).lines().map(|line| format!("{line}\n")).collect()
}
