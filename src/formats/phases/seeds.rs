//! What a new three-file plan holds.

use super::entries::table_head;
use super::language::{Language, Part};
use super::marks::{Form, Statement};
use super::{FINDINGS, PLAN, PROGRESS};
use crate::base::markdown::{Document, escape_cell, inert};
use crate::base::text::{clip, one_line};
use crate::model::{Status, Step};

pub struct Seed<'a> {
    pub goal: &'a str,
    pub date: &'a str,
    pub language: &'a Language,
    pub analytics: bool,
    /// Each phase and the lines under it. Without any, the template's are used.
    pub phases: &'a [(Step, String)],
    pub decisions: &'a [String],
}

const ANALYTICS_PHASES: &str = "Data Discovery,Exploratory Analysis,Hypothesis Testing,Synthesis";
const ANALYTICS_FINDINGS: &str =
    "## Data Sources\n\n## Hypothesis Log\n\n## Query Results\n\n## Statistical Findings\n\n";
const QUERY_LOG: &str = "\n### Query Log\n| Query | Result Summary | Interpretation |\n|---|---|---|\n";

impl Seed<'_> {
    pub fn files(&self) -> [(&'static str, String); 3] {
        [(PLAN, self.plan()), (FINDINGS, self.findings()), (PROGRESS, self.progress())]
    }

    fn plan(&self) -> String {
        let name = |part| self.language.name(part);
        let template = if self.analytics { ANALYTICS_PHASES } else { name(Part::Template) };
        let phase = |(position, title): (usize, &str)| {
            let status = if position == 0 { Status::InProgress } else { Status::Pending };
            (Step::new((position + 1).to_string(), title.into(), status, 0), String::new())
        };
        let template: Vec<(Step, String)> = template.split(',').enumerate().map(phase).collect();
        let goal = plain(self.goal);
        let mut text =
            format!("# {}: {}\n\n## {}\n{goal}\n\n", name(Part::PlanTitle), clip(&goal, 120), name(Part::Goal));
        text += &format!("## {}\n{} 1\n\n## {}\n\n", name(Part::Current), name(Part::Phase), name(Part::Phases));
        for (step, body) in if self.phases.is_empty() { &template } else { self.phases } {
            let (label, status) = (self.language.status_label, Form::Word(0).spell(step.status, ""));
            text += &format!("### {} {}: {}\n- {label} {status}\n{body}\n", name(Part::Phase), step.id, step.title);
        }
        if self.analytics {
            text += "## Hypotheses\n\n";
        }
        let table = |part| format!("## {}\n{}\n", name(part), table_head(self.language, part));
        let decisions: String = self.decisions.iter().map(|text| format!("| {} |  |\n", escape_cell(text))).collect();
        text + &table(Part::Decisions) + &decisions + "\n" + &table(Part::Errors)
    }

    pub fn findings(&self) -> String {
        let extra = if self.analytics { ANALYTICS_FINDINGS } else { "" };
        format!("# {}\n\n{extra}## {}\n", self.language.name(Part::FindingsTitle), self.language.name(Part::Research))
    }

    pub fn progress(&self) -> String {
        let [title, session, actions] =
            [Part::ProgressTitle, Part::Session, Part::Actions].map(|p| self.language.name(p));
        format!(
            "# {title}\n\n## {session}: {}\n\n### {actions}\n{}",
            self.date,
            if self.analytics { QUERY_LOG } else { "" }
        )
    }
}

/// One line that is neither a list item nor a row, and that the peer's line counts pass over.
pub fn plain(text: &str) -> String {
    let line = uncounted(&one_line(text));
    let starts_block = line.starts_with(['-', '*', '+', '|']);
    format!("{}{line}", if starts_block { "\\" } else { "" })
}

/// A title that does not mark its step as failed, which no status line under it could undo.
pub fn step_title(text: &str) -> String {
    let title = Document::parse(plain(text));
    let stated = title.lines().next().and_then(|line| Statement::in_title(&line, line.text));
    let mut text = title.text().to_string();
    if let Some((stated, _)) = stated.filter(|(stated, _)| stated.status == Status::Failed)
        && let Some(at) = text[..stated.words().start].rfind(['[', '(', '`'])
    {
        text.insert(at, '\\');
    }
    text
}

/// Text that the peer's line counts pass over.
pub fn uncounted(text: &str) -> String {
    inert(text).replace("### ", "##\\# ").replace("**Status:**", "Status:")
}
