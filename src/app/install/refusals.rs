//! Places that `install` and `uninstall` must not write to.

use super::Place;
use crate::base::path;
use crate::world::boundary::{Answer, EntryKind};
use crate::world::error::{Result, refused, tolerate};
use crate::world::links;
use crate::world::workspace::{listing, stat};

/// A project's hooks name the script from its root, and in the user's settings would miss it in every other project.
pub fn refuse_home_as_project(place: &Place) -> Result<()> {
    let workspace = place.workspace;
    let user = tolerate(Place::of_user(workspace, place.host))?.ok().filter(|_| !place.is_user);
    let Some(user) = user else { return Ok(()) };
    let message = if place.is_same(&place.base, &user.base)? {
        "this is your home folder, and not a project".into()
    } else if place.is_same(&place.hooks_file(), &user.hooks_file())? {
        format!("{} holds the hooks of all your projects", place.shown(&place.hooks_file()))
    } else {
        return Ok(());
    };
    Err(refused(message, format!("To install for all your projects, run {}.", user.command("install"))))
}

/// A link to nothing reads as absent, and a new file would take its place.
pub fn refuse_dangling_links(place: &Place, files: &[&str]) -> Result<()> {
    let workspace = place.workspace;
    files.iter().flat_map(|file| path::ancestors(file)).for_each(|part| workspace.want(stat(part)));
    let is_absent = |part| Ok(*workspace.ask(stat(part))? == Answer::Absent);
    for (part, folder) in files.iter().flat_map(|file| path::ancestors(file).zip(path::ancestors(file).skip(1))) {
        if is_absent(part)?
            && !is_absent(folder)?
            && let Answer::Dir { entries, .. } = &*workspace.ask(listing(folder))?
            && entries.iter().any(|entry| entry.name == path::name(part) && entry.kind == EntryKind::Other)
        {
            let message = format!("{} is a link to nothing, and is left as it is", place.shown(part));
            return Err(refused(message, "Create what it leads to, or remove it, then run this again."));
        }
    }
    Ok(())
}

/// A repository could link its host's folder to the user's own, and so have its hooks run in every project.
pub fn refuse_cloned_links(place: &Place) -> Result<()> {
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
