//! Several hosts run one copy of the skill, in the same folder or through a link.

use std::collections::BTreeMap;

use super::Place;
use super::receipt::{Digests, Receipt, has_digest};
use crate::app::hooks::hosts::HOSTS;
use crate::base::path;
use crate::world::error::{Result, tolerate};
use crate::world::workspace::{plan_file, stat};

pub struct Sharing<'w> {
    /// The other installs whose hooks run this copy.
    others: Vec<(Place<'w>, Receipt)>,
    /// What they recorded of each file, by this place's path to it. They may be of several releases.
    digests: BTreeMap<String, Vec<String>>,
    /// Whether a link joins the hosts' skill folders, which must then stay.
    pub is_linked: bool,
}

impl<'w> Sharing<'w> {
    pub fn of(place: &Place<'w>) -> Result<Self> {
        let mut sharing = Self { others: Vec::new(), digests: BTreeMap::new(), is_linked: false };
        let skill = place.skill_dir();
        for other in neighbours(place)? {
            let theirs = other.skill_dir();
            if place.is_same(&other.dir, &place.dir)? || !place.is_same(&theirs, &skill)? {
                continue;
            }
            sharing.is_linked |= path::relative(&other.base, &theirs) != path::relative(&place.base, &skill);
            let Some(receipt) = tolerate(other.receipt())?.ok().flatten() else { continue };
            for (file, digest) in other.files_of(&receipt) {
                if let Some(name) = path::below(&theirs, &file) {
                    sharing.digests.entry(path::join(&skill, name)).or_default().push(digest);
                }
            }
            sharing.others.push((other, receipt));
        }
        Ok(sharing)
    }

    pub fn has_others(&self) -> bool {
        !self.others.is_empty()
    }

    pub fn digests(&self, file: &str) -> &[String] {
        self.digests.get(file).map_or(&[], Vec::as_slice)
    }

    /// Moves the skill's files from `files` to the others' receipts, so that it goes with the last of them.
    pub fn hand_over(&mut self, place: &Place, files: &mut Digests) -> Result<()> {
        if !self.has_others() {
            return Ok(());
        }
        let skill = place.skill_dir();
        for (file, digest) in files.iter() {
            let Some(name) = path::below(&skill, file) else { continue };
            let is_intact = place.workspace.source(file)?.is_some_and(|bytes| has_digest(&bytes, digest));
            for (other, receipt) in &mut self.others {
                let key = path::relative(&other.dir, &path::join(&other.skill_dir(), name));
                if is_intact || !receipt.files.contains_key(&key) {
                    receipt.files.insert(key, digest.clone());
                }
            }
        }
        files.retain(|file, _| path::below(&skill, file).is_none());
        self.others.iter().try_for_each(|(other, receipt)| other.write_receipt(receipt))
    }
}

/// Every host's place in the same project or home. A home may have been installed in as a project too.
fn neighbours<'w>(place: &Place<'w>) -> Result<Vec<Place<'w>>> {
    let mut places = Vec::new();
    for host in HOSTS {
        let dir = path::join(&place.base, host.places.project);
        places.push(Place { host, dir, base: place.base.clone(), is_user: false, ..*place });
        if let Ok(user) = tolerate(Place::of_user(place.workspace, host))?
            && place.is_same(&user.base, &place.base)?
        {
            places.push(user);
        }
    }
    for other in &places {
        place.workspace.want(plan_file(&other.receipt_file()));
        for part in path::ancestors(&other.dir).chain(path::ancestors(&other.skill_dir())) {
            place.workspace.want(stat(part));
        }
    }
    Ok(places)
}
