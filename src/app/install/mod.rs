//! Putting the hooks, the agents and the skill where a host looks for them.

mod agents;
mod codex_config;
pub mod doctor;
mod json;
mod module;
pub mod offer;
mod receipt;
mod refusals;
mod settings;
pub mod setup;
mod sharing;
mod silencers;
mod survey;
pub mod uninstall;

use json::Json;
use settings::Settings;

use crate::app::hooks::hosts::{Extra, HOSTS, Host};
use crate::base::path;
use crate::world::error::{ErrorKind, Result, Stop, refused};
use crate::world::project::Project;
use crate::world::workspace::Workspace;

/// The skill's place in Claude Code's folder, or in the one that the other hosts share.
const SKILL: &str = "skills/plankeep";
const SHARED_HOME: &str = ".agents";
const SCRIPT: &str = "scripts/plankeep.cjs";
/// Claude Code runs a hook wherever the model has gone, and fills this in.
const CLAUDE_ROOT: &str = "${CLAUDE_PROJECT_DIR}";

/// One host's files, in a project or in the user's home.
pub struct Place<'w> {
    workspace: &'w Workspace<'w>,
    host: &'static Host,
    is_user: bool,
    /// The project's root, or the home folder.
    base: String,
    /// The host's own folder.
    dir: String,
}

impl<'w> Place<'w> {
    pub fn in_project(project: &Project<'w>, host: &'static Host) -> Self {
        let dir = path::join(&project.root, host.places.project);
        Self { workspace: project.workspace, host, is_user: false, base: project.root.clone(), dir }
    }

    pub fn of_user(workspace: &'w Workspace<'w>, host: &'static Host) -> Result<Self> {
        let variable = crate::world::project::home_variable(workspace);
        let home = workspace.env(variable)?.ok_or_else(|| refused(format!("{variable} is not set"), "Set it."))?;
        let base = workspace.resolve(&home);
        let mut dir = path::join(&base, host.places.user);
        for (name, rest) in host.places.moved_by.iter().rev() {
            if let Some(value) = workspace.env(name)? {
                dir = path::resolve(&workspace.resolve(&value), rest);
            }
        }
        Ok(Self { workspace, host, is_user: true, base, dir })
    }

    fn path(&self, name: &str) -> String {
        path::join(&self.dir, name)
    }

    pub fn hooks_file(&self) -> String {
        self.path(self.host.places.hooks)
    }

    /// Where the `skills` installer would put the skill for this host.
    fn skill_dir(&self) -> String {
        match self.host.name {
            "claude" => self.path(SKILL),
            // Its variable moves its whole home.
            "gemini" => path::resolve(&self.dir, &format!("../{SHARED_HOME}/{SKILL}")),
            _ => path::join(&self.base, &path::join(SHARED_HOME, SKILL)),
        }
    }

    fn is_same(&self, one: &str, other: &str) -> Result<bool> {
        Ok(one == other || self.workspace.real(one)? == self.workspace.real(other)?)
    }

    fn settings(&self, file: &str) -> Result<Settings> {
        Settings::read(self.host, self.workspace.bytes(file)?.as_deref()).map_err(|fault| self.faulty(file, &fault))
    }

    fn json(&self, file: &str) -> Result<Json> {
        Json::read(self.workspace.bytes(file)?.as_deref()).map_err(|fault| self.faulty(file, &fault))
    }

    fn faulty(&self, file: &str, fault: &str) -> Stop {
        let message = format!("{} {fault}, and is left as it is", self.shown(file));
        ErrorKind::Unreadable.stop(message, "Mend it, then run this again.")
    }

    /// Why the host itself cannot read these settings, though we can.
    fn rejection(&self, file: &str) -> Result<Option<String>> {
        let settings = self.json(file)?;
        let (title, file) = (self.host.title, self.shown(file));
        Ok(self.host.places.rejects.iter().find(|extra| settings.has(**extra)).map(|extra| match extra {
            Extra::Comment => format!("{title} cannot read {file}, since it has a comment"),
            Extra::ByteOrderMark => format!("{title} cannot read {file}, since it starts with a byte order mark"),
        }))
    }

    fn shown(&self, file: &str) -> String {
        if self.is_user { file.into() } else { self.workspace.shown(file) }
    }

    fn command(&self, verb: &str) -> String {
        let scope = if self.is_user { " --user" } else { "" };
        format!(
            "`{}`",
            crate::world::project::command(self.workspace, &format!("{verb} --host {}{scope}", self.host.name))
        )
    }
}

/// Whether `install` or the `skills` installer writes this path from a project's root.
pub fn installs(file: &str) -> bool {
    let is_of = |host: &&Host| {
        path::below(host.places.project, file).is_some_and(|rest| {
            rest == host.places.hooks
                || ["agents", receipt::DIR, SKILL].iter().any(|dir| path::below(dir, rest).is_some())
        })
    };
    file == "skills-lock.json"
        || path::below(&path::join(SHARED_HOME, SKILL), file).is_some()
        || HOSTS.iter().any(is_of)
}

/// The folder of the skill that is running.
fn own_skill(workspace: &Workspace) -> Result<String> {
    let skill = workspace.request.invocation.last().and_then(|script| script.strip_suffix(SCRIPT));
    let unknown = || refused("there is no skill folder to install", "Run this through scripts/plankeep.cjs.");
    Ok(workspace.resolve(skill.ok_or_else(unknown)?))
}
