//! `install` and `uninstall`. A file that is not as we wrote it is the user's, and is never replaced or removed.

use std::collections::BTreeMap;

use bstr::ByteSlice;

use super::receipt::{self, Receipt};
use super::{CLAUDE_ROOT, Place, SCRIPT, agents, module, own_skill};
use crate::boundary::{Answer, Bytes, Query};
use crate::error::{Result, refused, tolerate};
use crate::hooks::hosts::{HOSTS, Shape};
use crate::reply::{Reply, say};
use crate::text::digest;
use crate::workspace::{plan_file, source_file, stat};
use crate::{links, path};

type Files = BTreeMap<String, Bytes>;
type Digests = BTreeMap<String, String>;

pub fn install(place: &Place) -> Result<Reply> {
    let workspace = place.workspace;
    workspace.guard(&place.path(receipt::DIR), None)?;
    let mut reply = Reply::default();
    let earlier = place.receipt()?;
    let shared = files_of_others(place)?;
    let mut ours = earlier.as_ref().map(|receipt| place.files_of(receipt)).unwrap_or_default();
    let mut receipt = Receipt { version: crate::VERSION.into(), ..Receipt::default() };

    let (source, skill) = (own_skill(workspace)?, place.skill_dir());
    let script = path::join(&skill, SCRIPT);
    let mut wanted = agent_files(place, &source)?;
    // A skill that another installer put there is for that one to update.
    if ours.contains_key(&script) || shared.contains_key(&script) || workspace.kind(&script)?.is_none() {
        wanted.extend(read_all(place, &source)?.into_iter().map(|(name, bytes)| (path::join(&skill, &name), bytes)));
    } else if workspace.real(&skill)? != source {
        say!(reply, "The hooks run the skill that is already in {}.", place.shown(&skill));
    }
    if place.host.places.shape == Shape::Module {
        wanted.insert(place.hooks_file(), module::text(place, &skill)?.into());
    } else {
        if let Some(why) = place.rejection(&place.hooks_file())? {
            return Err(refused(format!("{why}, so it is left as it is"), "Take that out, then run this again."));
        }
        let mut settings = place.settings(&place.hooks_file())?;
        receipt.present = earlier.map_or_else(|| settings.present(), |earlier| earlier.present);
        settings.add(place.host, &script_in_command(place, &script)?, &receipt.present);
        workspace.write(&place.hooks_file(), settings.bytes())?;
    }

    wanted.keys().for_each(|file| workspace.want(plan_file(file)));
    workspace.ready()?;
    for (file, bytes) in &wanted {
        let (new, recorded) = (digest(bytes), ours.remove(file));
        let found = workspace.bytes(file)?;
        let is =
            |known: Option<&String>| found.as_ref().zip(known).is_some_and(|(found, known)| has_digest(found, known));
        let is_current = is(Some(&new));
        if found.is_none() || is_current || is(recorded.as_ref()) || is(shared.get(file)) {
            if !is_current {
                workspace.write(file, bytes.clone())?;
            }
            receipt.files.insert(path::relative(&place.dir, file), new);
        } else if *file == place.hooks_file() {
            return Err(refused(format!("{} is not as plankeep wrote it", place.shown(file)), "Move it away."));
        } else {
            reply.warn(&format!("{} is not as plankeep wrote it, and is left as it is.", place.shown(file)));
            receipt.files.extend(recorded.map(|old| (path::relative(&place.dir, file), old)));
        }
    }
    remove_files(place, &ours, &shared, &mut reply)?;
    workspace.write(&place.receipt_file(), serde_json::to_string_pretty(&receipt).expect("plain data") + "\n")?;
    refuse_cloned_links(place)?;

    let state = if workspace.changes().is_empty() { "were already" } else { "are now" };
    say!(reply, "The hooks for {} {state} in {}.", place.host.title, place.shown(&place.hooks_file()));
    let first = if place.host.name == "codex" { "Approve them in Codex with /hooks" } else { "Start the host again" };
    say!(reply, "{first}, then check them with `{}`.", crate::project::command(workspace, "doctor"));
    reply.data["hooks"] = place.hooks_file().into();
    Ok(reply)
}

pub fn uninstall(place: &Place) -> Result<Reply> {
    let workspace = place.workspace;
    workspace.guard(&place.path(receipt::DIR), None)?;
    let mut reply = Reply::default();
    let receipt = place.receipt()?;
    let file = place.hooks_file();
    if place.host.places.shape != Shape::Module {
        let mut settings = place.settings(&file)?;
        let present = receipt.as_ref().map_or_else(|| settings.present(), |receipt| receipt.present.clone());
        if !settings.handlers().is_empty() {
            if settings.remove(&present) { workspace.write(&file, settings.bytes())? } else { remove(place, &file)? }
        }
    }
    if let Some(receipt) = receipt {
        remove_files(place, &place.files_of(&receipt), &files_of_others(place)?, &mut reply)?;
        remove(place, &place.receipt_file())?;
    }
    refuse_cloned_links(place)?;
    match workspace.changes().is_empty() {
        true => say!(reply, "Nothing is installed in {}.", place.shown(&place.dir)),
        false => say!(reply, "Took out what `install` added for {}. Plans stay.", place.host.title),
    }
    Ok(reply)
}

/// A repository could link its host's folder to the user's own, and so have its hooks run in every project.
fn refuse_cloned_links(place: &Place) -> Result<()> {
    let workspace = place.workspace;
    if place.is_user {
        return Ok(());
    }
    let files: Vec<String> = workspace.touched_files().into_iter().map(|(file, ..)| file).collect();
    files.iter().flat_map(|file| path::ancestors(file)).for_each(|part| workspace.want(stat(part)));
    let base = workspace.real(&place.base)?;
    for file in files {
        let name = path::relative(&place.base, &file);
        if !links::is_within(&base, &workspace.real(&file)?)
            && links::is_committed(workspace, &place.base, &name)? == Some(true)
        {
            let message = format!("a committed link leads {} out of the project", place.shown(&file));
            return Err(refused(message, "Remove the link, or use --user."));
        }
    }
    Ok(())
}

/// Git may have given a committed file other line ends.
fn has_digest(bytes: &[u8], recorded: &str) -> bool {
    digest(bytes) == recorded || digest(&bytes.replace("\r\n", "\n")) == recorded
}

/// Where the host allows it the path is from the project's root, so that the settings can be committed.
fn script_in_command(place: &Place, script: &str) -> Result<String> {
    let inside = path::relative(&place.base, script);
    match place.host.name {
        "claude" if !place.is_user => Ok(path::join(CLAUDE_ROOT, &inside)),
        "gemini" | "copilot" | "cursor" if !place.is_user => Ok(inside),
        _ if script.contains(['"', '$', '`', '%', '\\']) => {
            let message = format!("the path {script} holds a character that the host's shell would read");
            Err(refused(message, "Install in a folder whose path has none of \" $ ` % \\."))
        }
        _ => Ok(script.into()),
    }
}

/// Every file in a folder, by its path from there.
fn read_all(place: &Place, folder: &str) -> Result<Files> {
    let workspace = place.workspace;
    let walked = workspace.ask(Query::Walk { root: folder.into(), skip: Vec::new() })?;
    let names = if let Answer::Paths(names) = &*walked { &names[..] } else { &[] };
    names.iter().for_each(|name| workspace.want(plan_file(&path::join(folder, name))));
    let mut files = Files::new();
    for name in names {
        files.extend(workspace.bytes(&path::join(folder, name))?.map(|bytes| (name.clone(), bytes)));
    }
    Ok(files)
}

fn agent_files(place: &Place, skill: &str) -> Result<Files> {
    let Some(form) = place.host.places.agents else { return Ok(Files::new()) };
    let definitions = read_all(place, &path::join(skill, "agents"))?;
    let converted = definitions.values().filter_map(|bytes| agents::convert(form, &bytes.to_str_lossy()));
    Ok(converted.map(|(name, text)| (place.path(&path::join("agents", &name)), text.into())).collect())
}

/// Several hosts read one copy of the skill.
fn files_of_others(place: &Place) -> Result<Digests> {
    let mut files = Digests::new();
    for host in HOSTS.iter().filter(|host| host.name != place.host.name) {
        let other = match place.is_user {
            true => Place::of_user(place.workspace, host)?,
            false => {
                Place { host, dir: path::join(&place.base, host.places.project), base: place.base.clone(), ..*place }
            }
        };
        files.extend(tolerate(other.receipt())?.ok().flatten().iter().flat_map(|receipt| other.files_of(receipt)));
    }
    Ok(files)
}

fn remove_files(place: &Place, files: &Digests, shared: &Digests, reply: &mut Reply) -> Result<()> {
    files.keys().for_each(|file| place.workspace.want(source_file(file)));
    place.workspace.ready()?;
    for (file, recorded) in files.iter().filter(|(file, _)| !shared.contains_key(*file)) {
        match place.workspace.source(file)? {
            Some(bytes) if has_digest(&bytes, recorded) => remove(place, file)?,
            Some(_) => reply.warn(&format!("{} has been edited, and is left as it is.", place.shown(file))),
            None => {}
        }
    }
    Ok(())
}

fn remove(place: &Place, file: &str) -> Result<()> {
    let folders = path::ancestors(file).skip(1);
    let is_inner = |folder: &&str| [&place.base, &place.dir].iter().any(|top| path::below(top, folder).is_some());
    folders.take_while(is_inner).for_each(|folder| place.workspace.prune(folder));
    place.workspace.remove(file)
}
