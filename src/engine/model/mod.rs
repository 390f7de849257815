//! One plan model under every format. The commands hold the rules; a format only says how its files are read and written.

mod iterative;
mod light;
mod review;

use serde_json::Value;

use super::Work;
use super::entries::Finding;
use super::next::Next;
use crate::knowledge::rules::Diagnostic;
use crate::model::{Format, State, Status, Step};
use crate::world::error::Result;

pub const HISTORY: &str = "history";

pub struct Decision<'a> {
    pub choice: &'a str,
    pub cost: &'a str,
    pub why: Option<&'a str>,
    pub context: Option<&'a str>,
    /// The sub-goals of a decomposition.
    pub parts: &'a [&'a str],
}

/// What a hook asks. It is a trait of its own so that the hook's module links nothing that changes a plan.
pub trait View {
    fn goal(&self, work: &Work) -> Result<Option<String>>;
    fn state(&self, work: &Work) -> Result<State>;
    fn steps(&self, work: &Work) -> Result<Vec<Step>>;
    fn next(&self, work: &Work) -> Result<Next>;
    /// What `status` prints. `with_place` ends its first line with where the plan is.
    fn glance(&self, work: &Work, with_place: bool) -> Result<String>;
    /// What `next` prints, in order of need. `with_context` is for a fresh conversation.
    fn brief(&self, work: &Work, with_context: bool) -> Result<Vec<String>>;

    /// Refuses unless steps may be worked on. Gives what must stay the same while a check runs.
    fn require_approval(&self, work: &Work) -> Result<String>;
    fn require_no_brake(&self, work: &Work, step: &Step) -> Result<()>;

    /// The state's name, or what stands in its place.
    fn state_text(&self, work: &Work) -> Result<Option<String>> {
        Ok(Some(self.state(work)?.name().into()))
    }

    fn logged(&self, work: &Work, word: &str) -> Result<Vec<String>> {
        let history = work.project.workspace.document(&work.local(HISTORY))?;
        let lines = history.iter().flat_map(|history| history.lines());
        Ok(lines.filter_map(|line| Some(line.raw.strip_prefix(word)?.strip_prefix(' ')?.into())).collect())
    }
}

pub trait Model: View {
    /// Adds the format's own fields to `status --json`.
    fn details(&self, work: &Work, data: &mut Value) -> Result<()>;
    fn problems(&self, work: &Work) -> Result<Vec<Diagnostic>>;
    fn approve(&self, work: &mut Work, words: Option<&str>) -> Result<()>;
    /// `note` is the proof of a step that is done, or the reason for any other status.
    fn set_status(&self, work: &mut Work, step: &Step, status: Status, note: &str) -> Result<()>;
    /// Records a try that failed, and says how many are left.
    fn add_failure(&self, work: &mut Work, step: &Step, text: &str) -> Result<()>;
    /// The user has said to go on past the leash.
    fn retry(&self, work: &mut Work, step: &Step, words: &str) -> Result<()>;
    /// Records a departure from the straight path.
    fn note(&self, work: &Work, text: &str) -> Result<()>;
    fn add_finding(&self, work: &mut Work, finding: &Finding) -> Result<()>;
    /// Gives the decision's id, if the format numbers them.
    fn add_decision(&self, work: &mut Work, decision: &Decision) -> Result<Option<String>>;

    /// Makes it the active plan.
    fn select(&self, work: &Work) -> Result<()>;
    /// Ends the plan from any state, and says so in the reply.
    fn close(&self, work: &mut Work, why: Option<&str>) -> Result<()>;

    /// Keeps a fact that later commands go by. A format with no place for it keeps it on this machine.
    fn log(&self, work: &Work, word: &str, text: &str) -> Result<()> {
        let workspace = work.project.workspace;
        let earlier = workspace.bytes(&work.local(HISTORY))?.unwrap_or_default();
        workspace.write(
            &work.local(HISTORY),
            [&earlier, format!("{word} {}\n", crate::base::text::one_line(text)).as_bytes()].concat(),
        )
    }
}

fn place_of(work: &Work, path: &str, with_place: bool) -> String {
    if with_place { [" | ", &work.project.relative(path)].concat() } else { String::new() }
}

pub fn view_of(format: Format) -> &'static dyn View {
    match format {
        Format::Iterative => &iterative::Iterative,
        Format::Phases | Format::Steps => &light::Light,
        Format::Review => &review::Rounds,
    }
}

pub fn of(format: Format) -> &'static dyn Model {
    match format {
        Format::Iterative => &iterative::Iterative,
        Format::Phases | Format::Steps => &light::Light,
        Format::Review => &review::Rounds,
    }
}

impl Decision<'_> {
    /// Everything but the choice, for a format that has one place for it.
    fn reason(&self) -> String {
        let cost = format!("Cost: {}", self.cost);
        let parts = self.context.iter().chain(&self.why).chain(self.parts).copied().chain([cost.as_str()]);
        parts.map(|part| part.trim_end_matches('.')).collect::<Vec<_>>().join(". ")
    }
}

impl Finding<'_> {
    fn in_one_piece(&self) -> String {
        format!(
            "{}: {}{}",
            crate::base::text::one_line(self.title),
            self.class.map_or(String::new(), |class| format!("[{class}] ")),
            self.text
        )
    }
}
