//! Starting an agent, and reading how it ended.

use super::Runner;
use crate::base::output;
use crate::base::text::{Loose, clip, one_line};
use crate::engine::Work;
use crate::engine::check::Check;
use crate::world::boundary::{Action, Answer, Query};
use crate::world::error::{Result, Stop, refused, usage};
use crate::world::project::Project;
use crate::world::workspace::Workspace;

/// Each host, and what makes it take one prompt from standard input. None of this grants a permission.
const HOSTS: [(&str, &[&str]); 6] = [
    ("claude", &["-p"]),
    ("codex", &["exec"]),
    ("gemini", &[]),
    ("copilot", &[]),
    ("opencode", &["run"]),
    ("pi", &["-p"]),
];
/// What clients say when they cannot work at all, so that another try would be wasted.
const CANNOT_WORK: [&str; 20] = [
    "not logged in",
    "logged out",
    "please log in",
    "please login",
    "/login",
    "codex login",
    "invalid api key",
    "invalid x-api-key",
    "no api key",
    "missing environment variable",
    "api key is missing",
    "401 unauthorized",
    "failed to authenticate",
    "authentication failed",
    "authentication required",
    "no authentication information",
    "set an auth method",
    "usage limit",
    "credit balance",
    "trusted directory",
];
/// Holds the root of the project whose run started this process.
const INSIDE: &str = "PLANKEEP_RUN";
pub(super) const STEP: &str = "PLANKEEP_STEP";

/// A command given as one text.
#[derive(Clone)]
pub struct Line {
    words: Vec<String>,
    shell_line: Option<String>,
    is_host: bool,
}

impl Line {
    pub fn parse(workspace: &Workspace, text: &str, shell: bool) -> Result<Self> {
        let mut line = Self { words: Vec::new(), shell_line: None, is_host: false };
        if shell {
            line.shell_line = Some(text.into());
            return Ok(line);
        }
        // On Windows a backslash is part of a path.
        let words = shlex::split(&if workspace.request.windows { text.replace('\\', "\\\\") } else { text.into() });
        line.words = words.filter(|words| !words.is_empty()).ok_or_else(|| {
            usage(format!("cannot split `{}` into a program and its arguments", clip(text, 200)), "Close its quotes.")
        })?;
        if line.words.iter().any(|word| ["&&", "||", "|", ";", ">", "<"].contains(&word.as_str())) {
            return Err(usage(format!("no shell reads `{}`", clip(text, 200)), "Add --shell."));
        }
        Ok(line)
    }

    /// A host's name may be followed by its own options.
    pub fn of_agent(workspace: &Workspace, text: &str, shell: bool) -> Result<Self> {
        let Some((name, headless)) = HOSTS.iter().find(|(name, _)| text.split_whitespace().next() == Some(name)) else {
            return Self::parse(workspace, text, shell);
        };
        let missing = headless.iter().filter(|word| text.split_whitespace().all(|given| given != **word));
        let words: Vec<&str> =
            [*name].into_iter().chain(missing.copied()).chain([&text.trim()[name.len()..]]).collect();
        Ok(Self { is_host: true, ..Self::parse(workspace, &words.join(" "), shell)? })
    }

    pub(super) fn within(&self, seconds: u32) -> Check {
        let (words, shell_line) = (self.words.clone(), self.shell_line.clone());
        Check { words, shell_line, timeout_seconds: Some(seconds), ..Check::default() }
    }
}

/// Refuses a writing command that only the user or the runner may give, when a run's agent gave it.
pub fn refuse_to_agent(workspace: &Workspace, command: &str) -> Result<()> {
    // Asked for with the command's own first reads, and judged in the round that they arrive in.
    let query = Query::Env { name: INSIDE };
    if workspace.request.snapshot.get(&query).is_none() {
        workspace.want(query);
        return Ok(());
    }
    match workspace.env(INSIDE)? {
        Some(root) if root == Project::find(workspace)?.root => Err(refused(
            format!("`{command}` is not for the agent of an unattended run"),
            "Do your task and end. The runner checks and records it.",
        )),
        _ => Ok(()),
    }
}

pub(super) enum Ending {
    /// With the last thing that it said.
    Finished(String),
    /// It crashed or hung, which costs an attempt.
    Failed { how: String, output: String },
    /// It is not the agent's fault, and the run cannot go on.
    Halted { why: String, hint: &'static str },
}

impl Runner<'_, '_> {
    /// `role` and `subject` name the task, as in `step` and `2`.
    pub(super) fn launch(
        &mut self,
        work: &Work,
        line: &Line,
        role: &str,
        subject: &str,
        prompt: String,
    ) -> Result<Stop> {
        let workspace = self.project.workspace;
        let mut process = line.within(self.allowance()?).process(work)?;
        self.run.agents_started += 1;
        let time = workspace.now().timestamp().replace([':', '-'], "");
        let name =
            format!("logs/{time}-{:04x}-{:02}-{role}", (workspace.request.seed >> 24) as u16, self.run.agents_started);
        workspace.overwrite(&self.local(&format!("{name}.prompt.md")), prompt.clone())?;
        let log = self.local(&format!("{name}.log"));
        process.input = prompt;
        // Our own hooks would hold the agent to the whole plan.
        let env = [(INSIDE, &*self.project.root), (STEP, subject), ("PLANKEEP_ROLE", role), ("PLANNING_DISABLED", "1")];
        process.env.extend(env.map(|(name, value)| (name.into(), value.into())));
        self.tell("agent", subject, &format!("  The agent is at work. Its output: {}", workspace.shown(&log)));
        Ok(Stop::Act(Box::new((Action::Agent { process, log }, String::new()))))
    }

    pub(super) fn ending(&self, line: &Line, answer: &Answer, has_worked: bool) -> Ending {
        let halted = |why: String, hint| Ending::Halted { why: why + ", which costs no attempt", hint };
        let name = line.within(0).shown();
        let (code, timed_out, output) = match answer {
            Answer::Checked { code, timed_out, tail, .. } => (*code, *timed_out, output::readable(tail)),
            Answer::Unreadable(code) if code == "EINTR" => return halted("it was interrupted".into(), ""),
            Answer::Unreadable(code) => {
                return halted(format!("cannot start the agent `{name}` ({code})"), "Check its permissions.");
            }
            _ => return halted(format!("the agent `{name}` was not found"), "Install it, or correct its name."),
        };
        let mut last: Vec<&str> = output.lines().rev().filter(|line| !line.trim().is_empty()).take(12).collect();
        let excuse = last.iter().find(|line| CANNOT_WORK.iter().any(|phrase| line.mentions(phrase)));
        // Some hosts exit with 0 whatever happened.
        if let Some(excuse) = excuse.filter(|_| !has_worked && (code != Some(0) || line.is_host)) {
            let why = format!("the agent cannot work (\"{}\")", clip(&one_line(excuse), 200));
            return halted(why, "Start it by hand, and log in or do as it asks.");
        }
        let how = match code {
            _ if timed_out && self.run.is_last_chance => return Ending::Halted { why: self.out_of_time(), hint: "" },
            _ if timed_out => format!("the agent was stopped after {} s (--timeout)", self.options.try_seconds),
            Some(0) => return Ending::Finished(clip(&one_line(last.first().unwrap_or(&"no output")), 160)),
            Some(126 | 127) if line.shell_line.is_some() && !has_worked => {
                return halted(
                    format!("the shell cannot start the agent ({})", output::gist(&output)),
                    "Correct the line.",
                );
            }
            Some(code) => format!("the agent crashed (exit {code})"),
            None => "the agent was killed by a signal".into(),
        };
        last.reverse();
        Ending::Failed { how, output: last.iter().map(|line| format!("| {}\n", clip(line, 200))).collect() }
    }
}
