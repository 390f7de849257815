//! Finds every place from which a host would load our hooks.

use super::codex_config::CodexConfig;
use super::{CLAUDE_ROOT, Place, SCRIPT, module};
use crate::app::hooks::hosts::Shape;
use crate::base::path;
use crate::world::boundary::EntryKind;
use crate::world::error::Result;

const PLUGIN: &str = "plankeep@";
const PLUGIN_ROOT: &str = "${CLAUDE_PLUGIN_ROOT}";

pub struct Installation {
    pub file: String,
    pub is_user: bool,
    /// The plugin's name with its marketplace, if it is one's.
    pub plugin: Option<String>,
    pub hooks: Vec<Installed>,
}

pub struct Installed {
    pub event: String,
    /// The command as the host's shell would read it.
    pub argv: Vec<String>,
    /// The command as it is written.
    pub line: String,
    pub position: (usize, usize),
}

pub fn installations(project: &Place, user: &Place) -> Result<Vec<Installation>> {
    let mut found = Vec::new();
    for (place, file) in settings_files(project, user) {
        let hooks = match place.host.places.shape {
            Shape::Module => in_module(place)?,
            _ => in_settings(place, &file, (CLAUDE_ROOT, &project.base))?,
        };
        found.push(Installation { file, is_user: place.is_user, plugin: None, hooks });
    }
    for plugin in plugins(project, user)? {
        let versions = user.path(&format!("plugins/cache/{}/plankeep", &plugin[PLUGIN.len()..]));
        let mut entries = user.workspace.entries(&versions)?.unwrap_or_default();
        entries.retain(|entry| entry.kind == EntryKind::Dir);
        let numbers = |name: &str| name.split('.').map(|part| part.parse().unwrap_or(0)).collect::<Vec<u32>>();
        let Some(latest) = entries.iter().max_by_key(|entry| numbers(&entry.name)) else { continue };
        let root = path::join(&versions, &latest.name);
        let file = path::join(&root, "hooks/hooks.json");
        let hooks = in_settings(user, &file, (PLUGIN_ROOT, &root))?;
        found.push(Installation { file, is_user: true, plugin: Some(plugin), hooks });
    }
    found.retain(|installation| !installation.hooks.is_empty());
    Ok(found)
}

/// The files that may hold hooks, from the one that counts least.
pub fn settings_files<'p, 'w>(project: &'p Place<'w>, user: &'p Place<'w>) -> Vec<(&'p Place<'w>, String)> {
    let mut files = vec![(user, user.hooks_file())];
    files.extend((project.dir != user.dir).then(|| (project, project.hooks_file())));
    files.extend((project.host.name == "claude").then(|| (project, project.path("settings.local.json"))));
    files
}

fn in_settings(place: &Place, file: &str, (variable, value): (&str, &str)) -> Result<Vec<Installed>> {
    let installed = |handler: super::settings::Handler| {
        let words = shlex::split(handler.command.trim_end_matches(super::settings::NEVER_FAIL)).unwrap_or_default();
        let argv = words.iter().map(|word| word.replace(variable, value)).collect();
        Installed { event: handler.event, argv, line: handler.command, position: handler.position }
    };
    Ok(place.settings(file)?.handlers().into_iter().map(installed).collect())
}

fn in_module(place: &Place) -> Result<Vec<Installed>> {
    let Some(skill) = module::skill(place)? else { return Ok(Vec::new()) };
    let script = path::join(&skill, SCRIPT);
    let argv = |event| ["node", &script, "hook", "--host", place.host.name, event].map(String::from).to_vec();
    let hooks = place.host.hooks.iter();
    Ok(hooks
        .map(|hook| Installed { event: hook.name.into(), argv: argv(hook.name), line: String::new(), position: (0, 0) })
        .collect())
}

fn plugins(project: &Place, user: &Place) -> Result<Vec<String>> {
    let mut enabled = Vec::new();
    match project.host.name {
        "claude" => {
            for (place, file) in settings_files(project, user) {
                let settings = place.json(&file)?;
                for name in settings.keys(&["enabledPlugins"]).into_iter().filter(|name| name.starts_with(PLUGIN)) {
                    enabled.retain(|other| *other != name);
                    enabled.extend((settings.flag(&["enabledPlugins", &name]) == Some(true)).then_some(name));
                }
            }
        }
        "codex" => {
            let config = CodexConfig::read(user.workspace, &user.dir)?;
            let names = config.tables().filter_map(|name| name.strip_prefix("plugins."));
            let is_on = |name: &&str| config.value(&format!("plugins.{name}"), "enabled") != Some("false");
            enabled.extend(names.filter(|name| name.starts_with(PLUGIN)).filter(is_on).map(String::from));
        }
        _ => {}
    }
    Ok(enabled)
}
