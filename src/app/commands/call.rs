//! A command line, read against one command's options.

use lexopt::Arg;

use super::Command;
use crate::app::{open, prefetch};
use crate::base::{markdown, path};
use crate::engine::Work;
use crate::formats::{Location, locate};
use crate::world::boundary::{Answer, EntryKind, Query};
use crate::world::error::{ErrorKind, Result, Stop, usage};
use crate::world::limits::PLAN_FILE_LIMIT;
use crate::world::project::Project;
use crate::world::workspace::Workspace;
use crate::world::{limits, project};

pub struct Flag {
    pub name: &'static str,
    /// What its value is called in the help; empty for a switch.
    pub value: &'static str,
    pub help: &'static str,
}

pub const JSON: Flag = Flag { name: "json", value: "", help: "Print one JSON object" };
pub const DRY_RUN: Flag = Flag { name: "dry-run", value: "", help: "Say what would happen, and change nothing" };
pub const MESSAGE: Flag = Flag { name: "message", value: "<text>", help: "The reason, or the details" };
pub const PLAN: Flag = Flag { name: "plan", value: "<id>", help: "Work on this plan and not the active one" };

/// The values of switches, and of options that take prose, where nothing said is the same as none given.
const MAY_BE_EMPTY: [&str; 2] = ["", "<text>"];

pub struct Call<'w> {
    pub workspace: &'w Workspace<'w>,
    command: &'static Command,
    pub words: Vec<String>,
    flags: Vec<(&'static str, String)>,
    /// The words after `--`, for a command that runs a check.
    pub check: Vec<String>,
}

impl<'w> Call<'w> {
    /// None when help is asked for.
    pub fn parse(workspace: &'w Workspace<'w>, command: &'static Command, args: &[String]) -> Result<Option<Self>> {
        let mut call = Self { workspace, command, words: Vec::new(), flags: Vec::new(), check: Vec::new() };
        let end = args.iter().position(|argument| argument == "--").unwrap_or(args.len());
        let text = |value: std::ffi::OsString| value.to_string_lossy().into_owned();
        let mut parser = lexopt::Parser::from_args(&args[..end]);
        loop {
            // `- a bullet` and `-1 is returned` are text, not flags. `-m"two words"` is an option with its value.
            let is_prose = |word: &std::ffi::OsStr| {
                let has_gap = |word: &str| word.split('=').next().is_some_and(|name| name.contains(' '));
                word.to_str().is_some_and(|word| has_gap(word) && !word.starts_with("-m"))
            };
            if let Some(word) = parser.try_raw_args().and_then(|mut raw| raw.next_if(is_prose)) {
                call.words.push(text(word));
                continue;
            }
            let name = match parser.next().map_err(|error| call.misuse(&error.to_string()))? {
                None => break,
                Some(Arg::Long("help") | Arg::Short('h')) => return Ok(None),
                Some(Arg::Value(word)) => {
                    call.words.push(text(word));
                    continue;
                }
                Some(Arg::Short('m')) => "--message".into(),
                Some(Arg::Short(letter)) => format!("-{letter}"),
                Some(Arg::Long(name)) => format!("--{name}"),
            };
            let flag = command.all_flags().find(|flag| name.strip_prefix("--") == Some(flag.name));
            let flag = flag.ok_or_else(|| call.misuse(&format!("{} has no option {name}", command.name)))?;
            let value = match flag.value {
                "" => String::new(),
                _ => text(parser.value().map_err(|_| call.misuse(&format!("{name} needs {}", flag.value)))?),
            };
            call.flags.push((flag.name, value));
        }
        let rest = args.iter().skip(end + 1).cloned();
        if command.takes_check {
            call.check.extend(rest)
        } else {
            call.words.extend(rest)
        }
        call.take_standard_input()?;
        call.refuse_empty_values()?;
        Ok(Some(call))
    }

    /// An unset variable must not pass for an option that was left out, as `--plan ""` would for the active plan.
    fn refuse_empty_values(&self) -> Result<()> {
        for (name, _) in self.flags.iter().filter(|(_, value)| value.trim().is_empty()) {
            if self.command.all_flags().any(|flag| flag.name == *name && !MAY_BE_EMPTY.contains(&flag.value)) {
                return Err(self.misuse(&format!("--{name} is empty")));
            }
        }
        Ok(())
    }

    fn take_standard_input(&mut self) -> Result<()> {
        let values = self.words.iter_mut().chain(self.flags.iter_mut().map(|(_, value)| value));
        let mut dashes: Vec<&mut String> = values.filter(|value| *value == "-").collect();
        match &mut dashes[..] {
            [] => {}
            [dash] => match &*self.workspace.ask(Query::Stdin { limit: PLAN_FILE_LIMIT })? {
                Answer::File { bytes, .. } => {
                    let text = str::from_utf8(bytes).ok().filter(|_| !markdown::is_utf16(bytes));
                    let text = text.ok_or_else(|| usage("standard input is not UTF-8 text", "Send it as UTF-8."))?;
                    let lines: Vec<&str> = markdown::lines(text.trim_start_matches('\u{FEFF}').trim_end()).collect();
                    **dash = lines.join("\n");
                }
                Answer::TooLarge => {
                    return Err(usage(
                        format!("standard input is over {}", limits::of_size(PLAN_FILE_LIMIT)),
                        "Send less.",
                    ));
                }
                _ => return Err(usage("cannot read standard input", "Pipe the text in, or give it as an argument.")),
            },
            _ => return Err(usage("only one argument can be `-`", "Give the others as text.")),
        }
        Ok(())
    }

    pub fn has(&self, flag: &Flag) -> bool {
        self.flags.iter().any(|(name, _)| *name == flag.name)
    }

    pub fn values(&self, flag: &Flag) -> impl Iterator<Item = &str> {
        let wanted = flag.name;
        let given = self.flags.iter().filter(move |(name, _)| *name == wanted);
        given.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    pub fn value(&self, flag: &Flag) -> Option<&str> {
        self.values(flag).last()
    }

    /// The one word that the command takes, if it was given.
    pub fn optional_word(&self) -> Result<Option<&str>> {
        match &self.words[..] {
            [] => Ok(None),
            [word] if word.trim().is_empty() => Err(self.misuse("the argument is empty")),
            [word] => Ok(Some(word)),
            [_, extra, ..] => Err(self.misuse(&format!("\"{extra}\" is one argument too many"))),
        }
    }

    pub fn word(&self, what: &str) -> Result<&str> {
        self.optional_word()?.ok_or_else(|| self.misuse(&format!("{what} is missing")))
    }

    /// All the words as one text, so that forgetting the quotes does no harm.
    pub fn text(&self, what: &str) -> Result<String> {
        let text = self.words.join(" ");
        if text.trim().is_empty() { Err(self.misuse(&format!("{what} is missing"))) } else { Ok(text) }
    }

    pub fn no_words(&self) -> Result<()> {
        self.words.first().map_or(Ok(()), |word| Err(self.misuse(&format!("\"{word}\" is one argument too many"))))
    }

    pub fn misuse(&self, message: &str) -> Stop {
        let forms: Vec<String> = self.command.forms.iter().map(|form| format!("`{form}`")).collect();
        usage(message, format!("Use {}.", forms.join(" or ")))
    }

    pub fn project(&self) -> Result<Project<'w>> {
        Project::find(self.workspace).inspect_err(|_| prefetch::for_meant_plan(self.workspace))
    }

    /// The plan that is meant, if there is one.
    pub fn find_plan(&self, project: &Project<'w>) -> Result<Option<Location<'w>>> {
        match self.value(&PLAN) {
            Some(name) => locate::named(project, name).map(Some),
            None => crate::app::hooks::binding::meant(project),
        }
    }

    pub fn plan(&self, project: &Project<'w>) -> Result<Location<'w>> {
        self.find_plan(project)?.ok_or_else(|| self.no_plan())
    }

    /// Opens the plan that is meant, for a command of the protocol.
    pub fn work(&self) -> Result<Work<'w>> {
        let project = self.project()?;
        open::for_acting(&project, crate::engine::AGENT, || self.plan(&project))
    }

    /// The same, for a command that adds to the plan in any state but CLOSE.
    pub fn open_work(&self) -> Result<Work<'w>> {
        let work = self.work()?;
        work.require_open()?;
        Ok(work)
    }

    /// The paths given with a flag, from the project's root.
    pub fn paths(&self, flag: &Flag, project: &Project) -> Result<Vec<String>> {
        let inside = |argument: &str| match project.relative(&self.workspace.resolve(argument)) {
            path if path != "."
                && crate::base::path::below(&project.root, &self.workspace.resolve(argument)).is_none() =>
            {
                Err(self.misuse(&format!("{argument} is outside the project")))
            }
            path => Ok(path),
        };
        self.values(flag).map(inside).collect()
    }

    pub fn no_plan(&self) -> Stop {
        let hint = format!("Start one with `{}`, or see `list`.", project::command(self.workspace, "new \"<goal>\""));
        ErrorKind::NoPlan.stop("No active plan", hint)
    }

    /// For a command whose word may be a plan's id, its folder, a file in it, or a project's folder.
    /// `start` asks early for what the command will need of the project.
    pub fn project_and_plan_at_path(&self, start: fn(&Project)) -> Result<(Project<'w>, Option<Location<'w>>)> {
        let workspace = self.workspace;
        let word = self.optional_word()?;
        let target = word.map_or(workspace.request.cwd.clone(), |word| workspace.resolve(word));
        let (folder, id) = match word.map(|_| workspace.kind(&target)).transpose()? {
            Some(None) => (workspace.request.cwd.as_str(), word),
            Some(Some(EntryKind::File)) => (path::parent(&target).unwrap_or(&target), None),
            _ => (target.as_str(), None),
        };
        let project = if word.is_none() || id.is_some() { self.project() } else { Project::around(workspace, folder) }?;
        start(&project);
        let plan = match id {
            Some(id) => Some(locate::named(&project, id)?),

            None if word.is_some() && (folder != target || folder != project.root) => {
                match locate::at_path(&project, &target)? {
                    None => self.find_plan(&project)?,
                    plan => plan,
                }
            }
            None => self.find_plan(&project)?,
        };
        Ok((project, plan))
    }
}
