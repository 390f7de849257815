//! `install`. A file that is not as we wrote it is the user's, and is never replaced or removed.

use std::collections::BTreeMap;

use bstr::ByteSlice;

use super::receipt::{self, Receipt, has_digest};
use super::refusals::{refuse_cloned_links, refuse_dangling_links, refuse_home_as_project};
use super::sharing::Sharing;
use super::uninstall::remove_files;
use super::{CLAUDE_ROOT, Place, SCRIPT, agents, module, own_skill};
use crate::app::hooks::hosts::Shape;
use crate::app::reply::{Reply, say};
use crate::base::path;
use crate::base::text::digest;
use crate::world::boundary::{Answer, Bytes, Query};
use crate::world::error::{Result, refused};
use crate::world::workspace::{plan_file, source_file};

type Files = BTreeMap<String, Bytes>;

pub fn install(place: &Place) -> Result<Reply> {
    let workspace = place.workspace;
    workspace.guard(&place.path(receipt::DIR), None)?;
    refuse_home_as_project(place)?;
    let mut reply = Reply::default();
    let earlier = place.receipt()?;
    let sharing = Sharing::of(place)?;
    let mut ours = earlier.as_ref().map(|receipt| place.files_of(receipt)).unwrap_or_default();
    let mut receipt = Receipt { version: crate::VERSION.into(), ..Receipt::default() };

    let (source, skill) = (own_skill(workspace)?, place.skill_dir());
    let script = path::join(&skill, SCRIPT);
    let runs_in_place = place.is_same(&skill, &source)?;
    let mut wanted = agent_files(place, &source)?;
    // A skill that another installer put there is for that one to update.
    if ours.contains_key(&script) || !sharing.digests(&script).is_empty() || workspace.kind(&script)?.is_none() {
        wanted.extend(read_all(place, &source)?.into_iter().map(|(name, bytes)| (path::join(&skill, &name), bytes)));
    } else if !runs_in_place {
        say!(reply, "The hooks run the skill that is already in {}.", place.shown(&skill));
    }
    if place.host.places.shape == Shape::Module {
        wanted.insert(place.hooks_file(), module::text(place, &skill)?.into());
    } else {
        if let Some(why) = place.rejection(&place.hooks_file())? {
            return Err(refused(format!("{why}, so it is left as it is"), "Take that out, then run this again."));
        }
        let mut settings = place.settings(&place.hooks_file())?.with_written(earlier.as_ref());
        receipt.present = earlier.map_or_else(|| settings.present(), |earlier| earlier.present);
        for handler in settings.edited() {
            let hook = format!("The {} hook in {}", handler.event, place.shown(&place.hooks_file()));
            reply.warn(&format!("{hook} is not as plankeep wrote it, and is left as it is. Delete it to get ours."));
        }
        receipt.hooks = settings.add(&script_in_command(place, &script)?, &receipt.present);
        workspace.write(&place.hooks_file(), settings.bytes())?;
    }

    wanted.keys().for_each(|file| workspace.want(source_file(file)));
    let own_files = [place.hooks_file(), place.receipt_file()];
    refuse_dangling_links(place, &Vec::from_iter(wanted.keys().chain(&own_files).map(String::as_str)))?;
    workspace.ready()?;
    for (file, bytes) in &wanted {
        let (new, recorded) = (digest(bytes), ours.remove(file));
        let found = workspace.source(file)?;
        let is = |known: &&String| found.as_ref().is_some_and(|found| has_digest(found, known));
        let known = || recorded.iter().chain(sharing.digests(file));
        // The installed copy holds the user's edits too, so only a receipt says what in it is ours.
        let is_own_source = runs_in_place && path::below(&skill, file).is_some();
        let current = if is_own_source { known().find(is) } else { Some(&new).filter(is) };
        let name = path::relative(&place.dir, file);
        if let Some(current) = current {
            receipt.files.insert(name, current.clone());
        } else if found.is_none() || known().any(|known| is(&known)) {
            // Not `write`, which takes what it replaces for text.
            workspace.write_source(file, bytes.clone())?;
            receipt.files.insert(name, new);
        } else if *file == place.hooks_file() {
            return Err(refused(format!("{} is not as plankeep wrote it", place.shown(file)), "Move it away."));
        } else {
            reply.warn(&format!("{} is not as plankeep wrote it, and is left as it is.", place.shown(file)));
            receipt.files.extend(known().next().map(|old| (name, old.clone())));
        }
    }
    remove_files(place, &ours, &sharing, &mut reply)?;
    place.write_receipt(&receipt)?;
    refuse_cloned_links(place)?;

    let state = if workspace.changes().is_empty() { "were already" } else { "are now" };
    say!(reply, "The hooks for {} {state} in {}.", place.host.title, place.shown(&place.hooks_file()));
    let first = if place.host.name == "codex" { "Approve them in Codex with /hooks" } else { "Start the host again" };
    say!(reply, "{first}, then check them with `{}`.", crate::world::project::command(workspace, "doctor"));
    reply.data["hooks"] = place.hooks_file().into();
    Ok(reply)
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

pub(super) fn agent_files(place: &Place, skill: &str) -> Result<Files> {
    let Some(form) = place.host.places.agents else { return Ok(Files::new()) };
    let definitions = read_all(place, &path::join(skill, "agents"))?;
    let converted = definitions.values().filter_map(|bytes| agents::convert(form, &bytes.to_str_lossy()));
    Ok(converted.map(|(name, text)| (place.path(&path::join("agents", &name)), text.into())).collect())
}
