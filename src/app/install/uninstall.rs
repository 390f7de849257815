//! `uninstall`. It removes what the receipt lists, and names what it must leave.

use super::receipt::{self, Digests, Receipt, has_digest};
use super::refusals::refuse_cloned_links;
use super::setup::agent_files;
use super::sharing::Sharing;
use super::{Place, SCRIPT, own_skill};
use crate::app::hooks::hosts::Shape;
use crate::app::reply::{Reply, say};
use crate::base::path;
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;
use crate::world::workspace::{source_file, stat};

pub fn uninstall(place: &Place) -> Result<Reply> {
    let workspace = place.workspace;
    workspace.guard(&place.path(receipt::DIR), None)?;
    let mut reply = Reply::default();
    let receipt = place.receipt()?;
    let mut sharing = Sharing::of(place)?;
    let mut files = receipt.as_ref().map(|receipt| place.files_of(receipt)).unwrap_or_default();
    files.keys().for_each(|file| workspace.want(source_file(file)));
    let unlisted = unlisted(place, receipt.as_ref().map(|_| &files), &sharing)?;
    if place.host.places.shape != Shape::Module {
        remove_hooks(place, receipt.as_ref(), &mut reply)?;
    }
    if receipt.is_some() {
        sharing.hand_over(place, &mut files)?;
        remove_files(place, &files, &sharing, &mut reply)?;
        remove(place, &place.receipt_file(), None)?;
    }
    refuse_cloned_links(place)?;

    let title = place.host.title;
    if workspace.changes().is_empty() {
        let what = if unlisted.is_empty() && reply.stderr.is_empty() { "is installed in" } else { "was taken out of" };
        say!(reply, "Nothing {what} {}.", place.shown(&place.dir));
        if let Some(other) = installed_in_other_scope(place)? {
            let scope = if other.is_user { "all your projects" } else { "this project" };
            say!(reply, "It is installed for {scope}. To take that out, run {}.", other.command("uninstall"));
        }
    } else if receipt.is_some() {
        say!(reply, "Took out what `install` added for {title}. Plans stay.");
    } else {
        say!(reply, "Took out the hooks for {title}. Plans stay.");
    }
    if !unlisted.is_empty() {
        // No warning, since it is usual for another installer to have put the skill there.
        say!(reply, "Left in place, since no install.json lists them: {}.", unlisted.join(", "));
    }
    Ok(reply)
}

fn remove_hooks(place: &Place, receipt: Option<&Receipt>, reply: &mut Reply) -> Result<()> {
    let file = place.hooks_file();
    let mut settings = place.settings(&file)?.with_written(receipt);
    if settings.handlers().is_empty() {
        return Ok(());
    }
    let present = receipt.map_or_else(|| settings.present(), |receipt| receipt.present.clone());
    for handler in settings.edited() {
        let (event, file) = (&handler.event, place.shown(&file));
        reply.warn(&match handler.was_there(&present) {
            true => format!("The {event} hook in {file} is not as plankeep wrote it, and is left as it is."),
            false => format!("The {event} hook in {file} had been edited, and is taken out too: {}", handler.text),
        });
    }
    if settings.remove(&present) { place.workspace.write(&file, settings.bytes()) } else { remove(place, &file, None) }
}

/// What `install` would write and is there, though no receipt lists it. It may be another installer's.
fn unlisted(place: &Place, listed: Option<&Digests>, sharing: &Sharing) -> Result<Vec<String>> {
    let (workspace, skill) = (place.workspace, place.skill_dir());
    let script = path::join(&skill, SCRIPT);
    let mut candidates = Vec::new();
    if !sharing.has_others() && !listed.is_some_and(|files| files.contains_key(&script)) {
        candidates.extend(workspace.kind(&script)?.map(|_| skill));
    }
    if listed.is_none() {
        candidates.extend((place.host.places.shape == Shape::Module).then(|| place.hooks_file()));
        let agents = own_skill(workspace).and_then(|source| agent_files(place, &source));
        candidates.extend(tolerate(agents)?.unwrap_or_default().into_keys());
    }
    candidates.iter().for_each(|file| workspace.want(stat(file)));
    let mut found = Vec::new();
    for file in candidates {
        found.extend(workspace.kind(&file)?.map(|_| place.shown(&file)));
    }
    Ok(found)
}

fn installed_in_other_scope<'w>(place: &Place<'w>) -> Result<Option<Place<'w>>> {
    let other = match place.is_user {
        true => Project::find(place.workspace).map(|project| Place::in_project(&project, place.host)),
        false => Place::of_user(place.workspace, place.host),
    };
    let installed = other.and_then(|other| Ok(place.workspace.kind(&other.receipt_file())?.map(|_| other)));
    Ok(tolerate(installed)?.ok().flatten())
}

pub(super) fn remove_files(place: &Place, files: &Digests, sharing: &Sharing, reply: &mut Reply) -> Result<()> {
    files.keys().for_each(|file| place.workspace.want(source_file(file)));
    place.workspace.ready()?;
    let skill = place.skill_dir();
    let link_target = path::parent(&skill).filter(|_| sharing.is_linked);
    for (file, recorded) in files.iter().filter(|(file, _)| sharing.digests(file).is_empty()) {
        match place.workspace.source(file)? {
            Some(bytes) if has_digest(&bytes, recorded) => remove(place, file, link_target)?,
            Some(_) => reply.warn(&format!("{} has been edited, and is left as it is.", place.shown(file))),
            None => {}
        }
    }
    Ok(())
}

/// The folders that this empties go too, up to `kept`.
fn remove(place: &Place, file: &str, kept: Option<&str>) -> Result<()> {
    let folders = path::ancestors(file).skip(1).take_while(|folder| Some(*folder) != kept);
    let is_inner = |folder: &&str| [&place.base, &place.dir].iter().any(|top| path::below(top, folder).is_some());
    folders.take_while(is_inner).for_each(|folder| place.workspace.prune(folder));
    place.workspace.remove(file)
}
