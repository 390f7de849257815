//! The settings by which a host skips installed hooks, mostly without a word.

use super::Place;
use super::codex_config::CodexConfig;
use super::json::Json;
use super::survey::{Installation, settings_files};
use crate::base::path;
use crate::base::text::some_of;
use crate::world::error::{Result, tolerate};

pub enum Silencer {
    Certain(String),
    /// The host asks the user about it, or has a flag that waives it.
    Likely(String),
}

pub fn find(project: &Place, user: &Place, installations: &[Installation]) -> Result<Vec<Silencer>> {
    let mut found = Vec::new();
    let host = project.host;
    match host.name {
        "claude" | "copilot" => found.extend(switched_off(project, user, &["disableAllHooks"], true)?),
        "gemini" => {
            found.extend(switched_off(project, user, &["hooksConfig", "enabled"], false)?);
            found.extend(listed_as_disabled(project, user, installations)?);
        }
        "codex" => found.extend(unapproved(user, installations)?),
        _ => {}
    }
    for installation in installations.iter().filter(|_| !host.places.rejects.is_empty()) {
        let why = if installation.is_user { user } else { project }.rejection(&installation.file)?;
        found.extend(why.map(|why| Silencer::Certain(format!("{why}. Take that out."))));
    }
    let needs_trust = host.name == "claude" || installations.iter().any(|installation| !installation.is_user);
    if needs_trust && !is_trusted(project, user)? {
        let text = format!("{} does not trust this folder yet. Start it here, and accept its question.", host.title);
        let is_certain = matches!(host.name, "codex" | "gemini");
        found.push(if is_certain { Silencer::Certain(text) } else { Silencer::Likely(text) });
    }
    Ok(found)
}

fn switched_off(project: &Place, user: &Place, keys: &[&str], off: bool) -> Result<Option<Silencer>> {
    for (place, file) in settings_files(project, user).into_iter().rev() {
        if let Some(value) = place.json(&file)?.flag(keys) {
            let text = format!("{} is {off} in {}. Take that out.", keys.join("."), place.shown(&file));
            return Ok((value == off).then_some(Silencer::Certain(text)));
        }
    }
    Ok(None)
}

fn listed_as_disabled(project: &Place, user: &Place, installations: &[Installation]) -> Result<Option<Silencer>> {
    let mut lines = Vec::new();
    for (place, file) in settings_files(project, user) {
        lines.extend(place.json(&file)?.texts(&["hooksConfig", "disabled"]));
    }
    let hooks = installations.iter().flat_map(|installation| &installation.hooks);
    let events = some_of(hooks.filter(|hook| lines.contains(&hook.line)).map(|hook| &hook.event));
    let text = format!("hooksConfig.disabled lists {events}. Turn them on with /hooks.");
    Ok((!events.is_empty()).then_some(Silencer::Certain(text)))
}

fn unapproved(user: &Place, installations: &[Installation]) -> Result<Option<Silencer>> {
    let config = CodexConfig::read(user.workspace, &user.dir)?;
    if config.value("features", "hooks") == Some("false") {
        return Ok(Some(Silencer::Certain("features.hooks is false in config.toml. Take that out.".into())));
    }
    let mut events = Vec::new();
    for installation in installations {
        let source = installation.plugin.as_ref().map(|plugin| format!("{plugin}:hooks/hooks.json"));
        for hook in &installation.hooks {
            let word = |c: char| c.is_ascii_uppercase().then_some('_').into_iter().chain([c.to_ascii_lowercase()]);
            let event: String = hook.event.chars().flat_map(word).skip(1).collect();
            let (source, (group, handler)) = (source.as_ref().unwrap_or(&installation.file), hook.position);
            let table = format!("hooks.state.{source}:{event}:{group}:{handler}");
            if config.value(&table, "trusted_hash").is_none() || config.value(&table, "enabled") == Some("false") {
                events.push(&hook.event);
            }
        }
    }
    let text = format!("Codex has no approval for {}, and skips those. Approve them with /hooks.", some_of(&events));
    Ok((!events.is_empty()).then_some(Silencer::Certain(text)))
}

fn is_trusted(project: &Place, user: &Place) -> Result<bool> {
    let read = |file: String| Ok(tolerate(user.json(&file))?.ok());
    let same = |folder: &str, key: &str| user.workspace.resolve(key) == folder;
    // The nearest folder that has an entry decides.
    let nearest = |settings: &Json, keys: &[&str]| {
        let known = settings.keys(keys);
        path::ancestors(&project.base).find_map(|folder| known.iter().find(|key| same(folder, key)).cloned())
    };
    Ok(match project.host.name {
        "claude" => {
            let is_moved = user.dir != path::join(&user.base, user.host.places.user);
            read(path::join(if is_moved { &user.dir } else { &user.base }, ".claude.json"))?.is_some_and(|state| {
                let accepted = |key: &String| state.flag(&["projects", key, "hasTrustDialogAccepted"]) == Some(true);
                let covers = |key: &&String| path::ancestors(&project.base).any(|folder| same(folder, key));
                state.keys(&["projects"]).iter().filter(covers).any(accepted)
            })
        }
        "codex" => {
            let config = CodexConfig::read(user.workspace, &user.dir)?;
            let level = |folder| config.value(&format!("projects.{folder}"), "trust_level");
            path::ancestors(&project.base).find_map(level) == Some("trusted")
        }
        "gemini" => {
            user.workspace.env("GEMINI_CLI_TRUST_WORKSPACE")?.as_deref() == Some("true")
                || user.json(&user.hooks_file())?.flag(&["security", "folderTrust", "enabled"]) == Some(false)
                || read(user.path("trustedFolders.json"))?.is_some_and(|folders| {
                    let is_beside = |key: &String| {
                        folders.texts(&[key]) == ["TRUST_PARENT"]
                            && path::ancestors(&project.base).any(|folder| same(folder, &format!("{key}/..")))
                    };
                    nearest(&folders, &[]).map_or_else(
                        || folders.keys(&[]).iter().any(is_beside),
                        |key| folders.texts(&[&key]) != ["DO_NOT_TRUST"],
                    )
                })
        }
        "copilot" => read(user.path("config.json"))?.is_some_and(|config| {
            let folders = [config.texts(&["trustedFolders"]), config.texts(&["trusted_folders"])].concat();
            path::ancestors(&project.base).any(|folder| folders.iter().any(|key| same(folder, key)))
        }),
        "pi" => read(user.path("trust.json"))?
            .is_some_and(|folders| nearest(&folders, &[]).is_some_and(|key| folders.flag(&[&key]) == Some(true))),
        _ => true,
    })
}
