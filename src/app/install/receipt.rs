//! What `install` did, so that a later release or `uninstall` can take exactly that back.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::Place;
use crate::base::path;
use crate::base::text::digest;
use crate::world::error::{ErrorKind, Result};

/// In the host's folder. It also holds the lock.
pub const DIR: &str = "plankeep";

pub type Digests = BTreeMap<String, String>;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Receipt {
    pub version: String,
    /// The digest of each file written, by its path from the host's folder.
    pub files: Digests,
    /// The digest of each hook written, by which a release with other hooks knows them for ours.
    pub hooks: Vec<String>,
    /// The parts of the settings that were there before.
    pub present: Vec<String>,
}

impl Place<'_> {
    pub(super) fn receipt_file(&self) -> String {
        self.path(&path::join(DIR, "install.json"))
    }

    pub(super) fn receipt(&self) -> Result<Option<Receipt>> {
        let file = self.receipt_file();
        let Some(bytes) = self.workspace.bytes(&file)? else { return Ok(None) };
        serde_json::from_slice(&bytes).map(Some).map_err(|_| {
            let hint =
                "Mend it, then run this again. If you delete it, the files that it lists must be removed by hand.";
            ErrorKind::Unreadable.stop(format!("{} is damaged", self.shown(&file)), hint)
        })
    }

    pub(super) fn write_receipt(&self, receipt: &Receipt) -> Result<()> {
        self.workspace.write(&self.receipt_file(), serde_json::to_string_pretty(receipt).expect("plain data") + "\n")
    }

    /// The receipt's files with their digests. It may have come with a clone, so it can name only places of ours.
    pub(super) fn files_of(&self, receipt: &Receipt) -> Digests {
        let homes = [self.skill_dir(), self.path("agents")];
        let is_ours = |file: &str| {
            !file.contains('\\')
                && (file == self.hooks_file() || homes.iter().any(|home| path::below(home, file).is_some()))
        };
        let files = receipt.files.iter().map(|(name, digest)| (path::resolve(&self.dir, name), digest.clone()));
        files.filter(|(file, _)| is_ours(file)).collect()
    }
}

/// Git may have given a committed file other line ends.
pub fn has_digest(bytes: &[u8], recorded: &str) -> bool {
    digest(bytes) == recorded || digest(&bytes.replace("\r\n", "\n")) == recorded
}
