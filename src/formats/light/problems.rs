//! What `validate` checks in a light plan.

use Severity::{Error, Info, Warning};

use super::LightPlan;
use crate::base::text::some_of;
use crate::formats::phases::Unit;
use crate::formats::steps;
use crate::model::{Approval, Diagnostic, Severity, Status, Step};
use crate::world::error::Result;

pub static PROBLEMS: [(&str, Severity, &str, &str); 9] = [
    (
        "status-unreadable",
        Error,
        "In a light plan, a phase has one status that the engine knows, and no remark that takes it back; any other counts as not done.",
        "Write pending, in_progress or complete.",
    ),
    (
        "attestation",
        Error,
        "An attested or unattended plan is worked on only as the user approved it.",
        "Show the user the plan, and after their yes run `approve`.",
    ),
    (
        "lost-work",
        Warning,
        "Finished work in a light plan stays finished, unless another session wrote over the plan.",
        "Restore it, or run `resume` if that was meant.",
    ),
    (
        "open-items",
        Warning,
        "A phase that is stated to be done has no open box.",
        "Tick or remove them, or reopen the phase.",
    ),
    ("repeated-id", Warning, "Each phase has its own number.", "Number it anew, or close the older plan in this file."),
    (
        "plan-status",
        Warning,
        "A step plan's Status follows from its steps.",
        "Correct the Status line, or let the next `step` command do so.",
    ),
    (
        "ledger-torn",
        Warning,
        "Each ledger line is one JSON object with a tick.",
        "They are skipped. Remove them if you like.",
    ),
    (
        "unclosed",
        Warning,
        "Each code fence and comment of a light plan is closed; one that is not hides nothing.",
        "Close it.",
    ),
    ("no-phases", Info, "A light plan lists its phases or steps.", "Add `### Phase 1: <title>` headings to track it."),
];

impl LightPlan<'_> {
    /// The problems that change what the plan can be trusted to say.
    pub fn alerts(&self) -> Result<Vec<Diagnostic>> {
        let mut found = Vec::new();
        let mut add = |slug: &str, line: usize, message: String| found.push(self.location.problem(slug, line, message));
        match self.approval()? {
            _ if self.is_closed() => {}
            Approval::Void => {
                add("attestation", 1, "the plan does not match its attestation: it changed after approval".into())
            }
            Approval::Missing => add("attestation", 1, "the plan runs unattended, and is not attested".into()),
            _ => {}
        }
        let lost = self.lost_work()?;
        if !lost.is_empty() {
            add("lost-work", 1, format!("finished work is open again or gone: {}", some_of(lost)));
        }
        for (phase, index) in self.phases.iter().filter_map(|phase| Some((phase, phase.unreadable()?))) {
            let text = crate::base::text::clip(self.document.line(index).text.trim(), 80);
            add(
                "status-unreadable",
                index + 1,
                format!("cannot read the status of {} {}: {text}", self.location.info().unit, phase.step.id),
            );
        }
        Ok(found)
    }

    pub fn problems(&self) -> Result<Vec<Diagnostic>> {
        let mut found = self.alerts()?;
        let mut add = |slug: &str, line: usize, message: String| found.push(self.location.problem(slug, line, message));

        for phase in &self.phases {
            let Step { id, line, status, .. } = &phase.step;
            if let (Status::Done, open @ [first, ..]) = (status, &phase.open_tasks()[..]) {
                add(
                    "open-items",
                    first + 1,
                    format!("{} {id} is done, with {} item(s) still open", self.location.info().unit, open.len()),
                );
            }
            if let Some((number, _)) = id.split_once('@') {
                add("repeated-id", *line, format!("{number} is used again, so commands call this one {id}"));
            }
        }
        if let Some((line, stated)) = steps::header(&self.document, "Status").filter(|_| self.unit == Unit::Step)
            && !stated.eq_ignore_ascii_case(steps::overall(&self.steps))
        {
            add("plan-status", line.number(), format!("its steps make the plan {}", steps::overall(&self.steps)));
        }
        let torn = self.tally()?.torn;
        if torn > 0 {
            add("ledger-torn", 1, format!("{torn} line(s) of its ledgers cannot be read"));
        }
        let comment = self.document.unclosed_comment.map(|offset| self.document.line_at(offset).index);
        if let Some(index) = self.document.unclosed_fences.first().copied().or(comment) {
            add("unclosed", index + 1, "a code fence or comment opens here and never closes".into());
        }
        if self.steps.is_empty() {
            add("no-phases", 1, "the plan is unstructured".into());
        }
        Ok(found)
    }
}
