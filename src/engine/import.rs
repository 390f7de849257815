//! Fills a new iterative plan from a draft.

use super::Work;
use super::entries::{self, Finding};
use super::model::Decision;
use crate::base::markdown::{Document, inline_code, inline_text};
use crate::base::text::{clip, one_line};
use crate::formats::import::Draft;
use crate::formats::iterative::{PLAN, is_placeholder_line, plan};
use crate::model::Status;
use crate::world::error::Result;

const SOURCE: &str = "source.md";

pub fn fill(work: &mut Work, draft: &Draft, source: &Document, findings: &[String]) -> Result<()> {
    work.plan.write(SOURCE, source.source().to_vec())?;
    let mut steps = Vec::new();
    for (step, detail) in &draft.steps {
        let mark = if step.status == Status::Done {
            'x'
        } else if step.is_finished() {
            '-'
        } else {
            ' '
        };
        let deps = if step.deps.is_empty() { String::new() } else { format!(" [deps: {}]", step.deps.join(", ")) };
        steps.push(format!("{}. [{mark}] {}{deps}", step.id, step.title));
        steps.extend(detail.lines().filter(|line| !line.is_empty()).map(|line| format!("    {line}")));
    }
    let criteria = draft.criteria.iter().zip(1..).map(|(text, number)| format!("{number}. {}", inline_text(text)));
    let files = draft.files.iter().map(|text| format!("- {}", inline_text(text)));
    let context = vec![format!("Imported from {}; {SOURCE} is a copy.", inline_code(&draft.origin))];
    let sections = [
        (plan::CONTEXT, context),
        (plan::FILES, files.collect()),
        (plan::STEPS, steps),
        (plan::CRITERIA, criteria.collect()),
    ];
    work.plan.edit(PLAN, |_, edit| {
        for (name, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
            edit.add_to(name, &lines.join("\n"), is_placeholder_line);
        }
    })?;
    let said = work.reply.text.len();
    let title = |text: &String| clip(&one_line(text.split(": ").next().unwrap_or(text)), 60);
    let titles: Vec<String> = findings.iter().map(title).collect();
    let findings = titles.iter().zip(findings).map(|(title, text)| Finding { title, text, class: None });
    entries::add_findings(work, &findings.collect::<Vec<_>>())?;
    let decision = |(position, text): (usize, &String)| {
        let (choice, cost) = text.rsplit_once("Cost: ").unwrap_or((text, "what the source does not state"));
        let choice = choice.trim_end_matches([' ', '—', '.']);
        let decision = Decision { choice, cost, why: None, context: None, parts: &[] };
        let phase = if position == 0 { "EXPLORE → PLAN" } else { "EXPLORE" };
        (phase, entries::fields(&decision, format!("Imported; see {SOURCE}.")))
    };
    entries::add_decisions(work, &draft.decisions.iter().enumerate().map(decision).collect::<Vec<_>>())?;
    work.reply.text.truncate(said);
    Ok(())
}
