//! The `plankeep` commands: one file each, and one table that also yields the help.

mod approve;
mod attest;
mod call;
mod catchup;
mod checkpoint;
mod checks;
mod close;
mod comments;
mod config;
mod decide;
mod doctor;
mod explain;
mod finding;
mod go;
mod hook;
mod import;
mod install;
mod ledger;
mod lesson;
mod list;
mod new;
mod next;
mod pause;
mod recall;
mod report;
mod resume;
mod retire;
mod review;
mod revise;
mod rollback;
mod run;
mod status;
mod step;

mod tidy;
mod undo;
mod uninstall;
mod use_plan;
mod validate;
mod verify;
mod view;
mod why;

use call::{Call, DRY_RUN, Flag, JSON};

use crate::app::hooks;
use crate::app::reply::{Reply, say};
use crate::base::text::{nearest, shell_word};
use crate::world::boundary::{Action, Change};
use crate::world::error::{Result, Stop, usage};
use crate::world::project::Project;
use crate::world::workspace::Workspace;

/// What every command uses.
mod prelude {
    pub(super) use serde_json::json;

    pub(super) use super::call::{Call, Flag, MESSAGE, PLAN};
    pub(super) use super::{Command, Effect, InRun};
    pub(super) use crate::app::reply::{Reply, say};
    pub(super) use crate::app::{open, render};
    pub(super) use crate::engine::Work;
    pub(super) use crate::model::State;
    pub(super) use crate::world::error::{Result, refused};
    pub(super) use crate::world::project::Project;
}

pub struct Command {
    name: &'static str,
    forms: &'static [&'static str],
    about: &'static str,
    flags: &'static [Flag],
    effect: Effect,
    /// The effect that it has instead with this flag or first word. The empty word stands for none.
    exceptions: &'static [(&'static str, Effect)],
    /// Whether its first word is part of its name, as in `step done`.
    has_verbs: bool,
    /// Whether the words after `--` are a check.
    takes_check: bool,
    pub in_run: InRun,
    run: fn(&Call) -> Result<Reply>,
}

/// What a command does to plans. Hooks, catch-up and the runner go by this, and never by its name.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    /// It changes something that is no plan, and `undo` passes over it.
    Maintains,
    /// It may write, but is no sign that the conversation works on the plan.
    Writes,
    /// The conversation goes on with the plan.
    TakesUp,
    /// The same, for the plan that its word names, which becomes the active one.
    Selects,
    /// It records work in the plan.
    Advances,
    /// It makes a plan, which becomes the active one.
    Creates,
    /// It works on a plan that has a pointer of its own, beside the active one.
    WorksAside,
    Ends,
}

/// Whether the agent of an unattended run may give a command that writes.
#[derive(Clone, Copy, PartialEq)]
pub enum InRun {
    /// It claims progress, or speaks for the user.
    Refused,
    Allowed,
    /// It is the run itself.
    IsRunner,
}

impl Effect {
    /// Whether it ties the calling conversation to its plan.
    pub fn binds(self) -> bool {
        matches!(self, Self::TakesUp | Self::Selects | Self::Advances | Self::Creates | Self::WorksAside)
    }
}

static COMMANDS: &[Command] = &[
    new::COMMAND,
    next::COMMAND,
    resume::COMMAND,
    status::COMMAND,
    finding::COMMAND,
    decide::COMMAND,
    lesson::COMMAND,
    recall::COMMAND,
    why::COMMAND,
    go::COMMAND,
    approve::COMMAND,
    step::COMMAND,
    verify::COMMAND,
    report::COMMAND,
    view::COMMAND,
    comments::COMMAND,
    checkpoint::COMMAND,
    rollback::COMMAND,
    undo::COMMAND,
    pause::COMMAND,
    list::COMMAND,
    use_plan::COMMAND,
    close::COMMAND,
    retire::COMMAND,
    validate::COMMAND,
    explain::COMMAND,
    tidy::COMMAND,
    config::COMMAND,
    attest::COMMAND,
    ledger::COMMAND,
    revise::COMMAND,
    review::COMMAND,
    run::COMMAND,
    import::COMMAND,
    import::PROMOTE,
    catchup::COMMAND,
    install::COMMAND,
    uninstall::COMMAND,
    doctor::COMMAND,
    hook::COMMAND,
];

pub fn run(workspace: &Workspace) -> Result<Reply> {
    let args = &workspace.request.args;
    let own_args = || args.iter().take_while(|argument| *argument != "--");
    workspace.json.set(own_args().any(|argument| argument == "--json"));
    let (name, rest) = match args.split_first() {
        Some((name, _)) if name == "--version" || name == "-V" => return Ok(Reply::of(crate::VERSION)),
        Some((name, [topic, ..])) if name == "help" && !topic.starts_with('-') => return Ok(find(topic)?.help()),
        Some((name, rest)) if !["help", "--help", "-h"].contains(&name.as_str()) => (name, rest),
        _ => return Ok(overview()),
    };
    let command = find(name)?;
    hooks::binding::want_sessions(workspace);
    let Some(call) = Call::parse(workspace, command, rest)? else { return Ok(command.help()) };
    workspace.dry_run.set(call.has(&DRY_RUN));
    let word = call.words.first().map(String::as_str);
    let effect = command.effect(word, |flag| rest.iter().any(|argument| argument == flag));
    if effect != Effect::Reads && command.in_run != InRun::Allowed {
        crate::app::runner::refuse_to_agent(workspace, command.name)?;
    }
    let mut outcome = (command.run)(&call);
    if workspace.dry_run.get() {
        return render_dry_run(workspace, outcome);
    }
    if effect != Effect::Maintains && matches!(outcome, Ok(_) | Err(Stop::Act(_))) {
        crate::engine::undo::remember(
            workspace,
            &word.filter(|_| command.has_verbs).map_or(name.clone(), |verb| format!("{name} {verb}")),
        )?;
        attend_to_host(workspace, effect, &mut outcome)?;
    }
    outcome
}

/// Binds the calling conversation, and at first use offers the hooks.
fn attend_to_host(workspace: &Workspace, effect: Effect, outcome: &mut Result<Reply>) -> Result<()> {
    hooks::binding::after_command(workspace, effect)?;
    if let Ok(reply) = outcome
        && matches!(effect, Effect::Creates | Effect::TakesUp)
        && !reply.text.is_empty()
        && let Some(offer) = crate::app::install::offer::hooks(&Project::find(workspace)?)?
    {
        reply.text.insert_str(0, &(offer + "\n"));
    }
    Ok(())
}

pub fn named(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name == name)
}

fn find(name: &str) -> Result<&'static Command> {
    named(name).ok_or_else(|| {
        let guess = nearest(name, COMMANDS.iter().map(|command| command.name));
        let hint = guess.map_or("See `--help`.".into(), |guess| format!("Did you mean `{guess}`?"));
        usage(format!("\"{name}\" is not a command"), hint)
    })
}

fn overview() -> Reply {
    let mut reply = Reply::of("Usage: plankeep <command> [options]\n\n");
    for command in COMMANDS {
        say!(reply, "  {:11} {}", command.name, command.about);
    }
    say!(
        reply,
        "\nEvery command has --help and --json; one that writes has --dry-run. A text of `-` is standard input."
    );
    reply
}

fn render_dry_run(workspace: &Workspace, outcome: Result<Reply>) -> Result<Reply> {
    let mut reply = match outcome {
        Err(Stop::Act(act)) => 'described: {
            let processes = match act.0 {
                Action::Serve { .. } => break 'described Reply::of("Would serve the viewer."),
                Action::Export { path, .. } => {
                    break 'described Reply::of(&format!("Would write {}.", workspace.shown(&path)));
                }
                other => other.into_processes(),
            };
            let line = |argv: &[String]| argv.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ");
            let lines: Vec<String> =
                processes.iter().map(|process| format!("Would run: {}", line(&process.argv))).collect();
            Reply::of(&lines.join("\n"))
        }
        other => other?,
    };
    say!(reply, "Dry run: nothing was changed.");
    for change in workspace.changes() {
        let (verb, path) = match &change {
            Change::Write { path, .. } => ("write", path),
            Change::Append { path, .. } => ("append to", path),
            Change::Remove { path } => ("remove", path),
            Change::Move { path, .. } => ("move", path),
            Change::MakeDir { .. } => continue,
        };
        if path.contains("/plans/.local/") {
            continue;
        }
        say!(reply, "  would {verb} {}", workspace.shown(path));
    }
    Ok(reply)
}

impl Command {
    const READER: Self = Self {
        name: "",
        forms: &[],
        about: "",
        flags: &[],
        effect: Effect::Reads,
        exceptions: &[],
        has_verbs: false,
        takes_check: false,
        in_run: InRun::Refused,
        run: |_| Ok(Reply::default()),
    };

    /// `word` is the first argument that is no option, and `has` tells whether an argument was given.
    pub fn effect(&self, word: Option<&str>, has: impl Fn(&str) -> bool) -> Effect {
        let applies = |when: &str| {
            if when.starts_with("--") { has(when) } else { when.eq_ignore_ascii_case(word.unwrap_or_default()) }
        };
        self.exceptions.iter().find(|(when, _)| applies(when)).map_or(self.effect, |(_, effect)| *effect)
    }

    fn all_flags(&self) -> impl Iterator<Item = &Flag> {
        self.flags.iter().chain((self.effect != Effect::Reads).then_some(&DRY_RUN)).chain([&JSON])
    }

    fn help(&self) -> Reply {
        let mut reply = Reply::default();
        for (position, form) in self.forms.iter().enumerate() {
            say!(reply, "{} plankeep {form}", if position == 0 { "Usage:" } else { "      " });
        }
        say!(reply, "\n{}.\n\n", self.about);
        for flag in self.all_flags() {
            let name = if flag.name == "message" { "-m".into() } else { format!("--{}", flag.name) };
            say!(reply, "  {:24} {}", format!("{name} {}", flag.value), flag.help);
        }
        reply
    }
}

pub use step::recalled;
