//! Finds the steps of a text that is known to be a plan, such as a host's plan mode writes.

use super::label::{Label, Unit};
use super::marks::{Statement, mentions_any, starts_with_any};
use super::phase::{Phase, Shape};
use super::shapes::{self, Reader, is_numbered};
use super::zones::Zone;
use crate::base::markdown::{Document, Heading, Line, Section};
use crate::model::Status;

const CHECKS: &str = "verification|verify|validation|testing|test plan|test cases|how to test|how to verify|\
                      manual testing|manual verification|acceptance|definition of done|done when|验证|验证步骤|验证方式|测试计划|测试";
/// Sections that list the work, and then those that may only describe it.
const WORK: [&str; 2] =
    ["implementation|changes|steps|tasks|modifications|todo|改动|修改|步骤", "approach|plan|solution|fix|方案|计划"];
const NOT_WORK: &str = "breaking|no changes|not chang|unchanged|rollback|alternative|test plan";

pub fn read(document: &Document) -> Vec<Phase> {
    let listed = without_checks(document, |reader| reader.find(Unit::Phase));
    let numbered =
        || without_checks(document, |reader| reader.plain_headings(&|heading, _| is_numbered_heading(heading)));
    let is_tracked = |phase: &Phase| phase.labelled || phase.is_heading() || phase.step.status != Status::Pending;
    if listed.iter().any(is_tracked) {
        return listed;
    }
    let described = |words| without_checks(document, |reader| reader.work_sections(words));
    let has_boxes = listed.iter().any(Phase::has_evidence);
    let lists_steps = Reader::new(document).has_list_of_steps();
    let attempts: [&dyn Fn() -> Vec<Phase>; 8] = [
        &|| if lists_steps { Vec::new() } else { described(WORK[0]) },
        &|| if lists_steps || has_boxes { listed.clone() } else { Vec::new() },
        &numbered,
        &|| described(WORK[1]),
        &|| listed.clone(),
        &|| without_checks(document, Reader::file_headings),
        &|| without_checks(document, |reader| reader.plain_items(Zone::Other, &|line, _| is_numbered(line))),
        &|| Some(shapes::read(document, Unit::Phase)).filter(|all| all.iter().any(is_tracked)).unwrap_or_default(),
    ];
    attempts.iter().map(|attempt| attempt()).find(|phases| !phases.is_empty()).unwrap_or_default()
}

/// The steps under the phases, if those do nothing but group them.
pub fn steps_within(document: &Document, phases: &[Phase]) -> Option<Vec<Phase>> {
    let mut reader = Reader::new(document);
    for Section { heading, end, .. } in document.sections() {
        if let Some(label) = Label::leading(heading.title, Unit::Step).filter(|_| !reader.taken[heading.line.index]) {
            reader.add(reader.with_label(Shape::Heading, heading.line.index..end, heading.title, &label));
        }
    }
    let mut inner = reader.finish().into_iter().peekable();
    let mut steps = Vec::new();
    for phase in phases {
        let first = steps.len();
        let mut open = phase.open_tasks();
        while let Some(mut step) = inner.next_if(|step| step.lines.start < phase.lines.end) {
            if step.lines.start <= phase.lines.start {
                return None;
            }
            if phase.step.is_finished() && !step.has_evidence() {
                step.step.status = phase.step.status;
            }
            steps.push(step);
        }
        let own = &steps[first..];
        let holder = |line: usize| own.get(own.partition_point(|step| step.lines.end <= line));
        open.retain(|line| holder(*line).is_none_or(|step| !step.lines.contains(line)));
        let hides_work = !phase.step.is_finished() && own.iter().all(|step| step.step.is_finished());
        if own.is_empty() || hides_work || !open.is_empty() || !phase.step.deps.is_empty() {
            return None;
        }
    }
    Some(steps)
}

/// What `find` finds outside the sections that say how the work is checked.
fn without_checks<'a>(document: &'a Document, find: impl Fn(&mut Reader<'a>)) -> Vec<Phase> {
    let mut reader = Reader::new(document);
    for section in document.sections().filter(|section| section.heading.level > 1) {
        let start = section.heading.line.index;
        let is_phase = |line: Line| {
            Statement::of_labelled(&line).is_some()
                || Heading::of(line).is_some_and(|heading| Label::leading(heading.title, Unit::Phase).is_some())
        };
        if is_about_checks(&section.heading)
            && !(section.heading.level > 2 && is_numbered_heading(&section.heading))
            && reader.zones[start] != Zone::Phases
            && !section.lines().any(is_phase)
        {
            reader.taken[start..section.end].fill(true);
        }
    }
    find(&mut reader);
    reader.finish()
}

/// `Validation steps` is about checks. `Validation layer` is work, and so is `Tests` among the changes.
fn is_about_checks(heading: &Heading) -> bool {
    let title = heading.title.trim_start_matches(|c: char| !c.is_alphabetic());
    let says_no_more = |rest: &str| {
        !rest.starts_with(char::is_alphabetic)
            || starts_with_any(rest, "steps|plan|checklist|criteria|strategy|approach|commands|and").is_some()
    };
    starts_with_any(title, CHECKS).is_some_and(|rest| says_no_more(rest.trim_start()))
        || heading.level == 2 && starts_with_any(title, "tests") == Some("")
}

fn is_numbered_heading(heading: &Heading) -> bool {
    Label::ordinal(heading.title).is_some()
}

/// The lines of a section before its first subsection.
fn own_lines<'a>(section: &Section<'a>) -> impl Iterator<Item = Line<'a>> {
    section.lines().take_while(|line| Heading::of(*line).is_none())
}

impl<'a> Reader<'a> {
    fn is_work(&self, section: &Section, words: &str) -> bool {
        let Heading { level, title, line } = section.heading;
        level > 1
            && mentions_any(title, words)
            && !mentions_any(title, NOT_WORK)
            && !is_about_checks(&section.heading)
            && self.is_free(&line)
            && !matches!(self.zones.get(line.index + 1), Some(Zone::Aside | Zone::Current))
    }

    /// Whether a section about the work has numbers or boxes directly under it.
    fn has_list_of_steps(&self) -> bool {
        let is_step =
            |line: Line| line.item().is_some_and(|item| item.indent < 2 && item.number.or(item.mark).is_some());
        self.document.sections().any(|section| {
            matches!(self.zones.get(section.heading.line.index + 1), Some(Zone::Phases | Zone::Work))
                && !matches!(self.zones[section.heading.line.index], Zone::Phases | Zone::Work)
                && !is_about_checks(&section.heading)
                && own_lines(&section).any(is_step)
        })
    }

    /// The subsections of each section named by one of `words`, or else its bullets.
    fn work_sections(&mut self, words: &str) {
        let sections: Vec<Section> = self.document.sections().collect();
        let mut from = 0;
        for (position, section) in sections.iter().enumerate() {
            // A numbered subsection is a step itself, whatever it is called.
            let is_step = section.heading.level > 2 && is_numbered_heading(&section.heading);
            if section.heading.line.index < from || !is_step && !self.is_work(section, words) {
                continue;
            }
            from = section.end;
            if is_step {
                continue;
            }
            let before = self.phases.len();
            for part in sections[position + 1..].iter().take_while(|part| part.heading.line.index < section.end) {
                let title = part.heading.title;
                let is_aside =
                    starts_with_any(title, "files|notes|risks|decisions|assumptions|open questions").is_some();
                if is_aside || mentions_any(title, NOT_WORK) || part.heading.level == 1 {
                    self.taken[part.heading.line.index..part.end].fill(true);
                } else {
                    self.add_heading(part);
                }
            }
            for line in own_lines(section).filter(|_| self.phases.len() == before).collect::<Vec<_>>() {
                let is_step = line.item().is_some_and(|item| item.indent < 2 && !item.text.is_empty());
                if is_step && self.is_free(&line) && Statement::of_labelled(&line).is_none() {
                    self.add(self.plain_item(&line));
                }
            }
        }
    }

    /// A heading for each file that changes.
    fn file_headings(&mut self) {
        for section in self.document.sections().filter(|section| section.heading.level > 1) {
            let names_file = crate::base::text::backticked(section.heading.title).any(|span| span.contains(['/', '.']));
            if names_file && self.is_free(&section.heading.line) {
                self.add_heading(&section);
            }
        }
    }

    fn add_heading(&mut self, section: &Section) {
        let (title, start) = (section.heading.title, section.heading.line.index);
        if !self.taken[start] && !title.is_empty() {
            self.add(Phase::read(self.document, Shape::Heading, start..section.end, &title[..0], title));
        }
    }
}
