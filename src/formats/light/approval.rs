//! A light plan's approval is its attestation: the hash of its bytes.

use super::LightPlan;
use crate::base::markdown::Document;
use crate::formats::phases::mode::{ATTESTATION, MODE, ROOT_ATTESTATION, digest};
use crate::world::error::Result;
use crate::world::workspace::plan_file;

/// The text that was attested, for showing what has changed since.
pub const ATTESTED_COPY: &str = "attested.md";

#[derive(Clone, Copy, PartialEq)]
pub enum Approval {
    NotNeeded,
    /// The plan runs unattended, and was never attested.
    Missing,
    Holds,
    Void,
}

impl Approval {
    pub fn name(self) -> &'static str {
        ["none", "missing", "matches", "mismatch"][self as usize]
    }

    pub fn is_lacking(self) -> bool {
        matches!(self, Self::Missing | Self::Void)
    }
}

impl LightPlan<'_> {
    pub fn attestation_file(&self) -> String {
        match self.has_companions() {
            true if self.is_named() || self.is_closed() => self.beside(ATTESTATION),
            true => self.beside(ROOT_ATTESTATION),
            false => self.local(ATTESTATION),
        }
    }

    pub fn attested_hash(&self) -> Result<Option<String>> {
        Ok(self.text(&self.attestation_file())?.map(|hash| hash.replace(char::is_whitespace, "").to_ascii_lowercase()))
    }

    pub fn hash(&self) -> String {
        digest(self.document.source())
    }

    pub fn approval(&self) -> Result<Approval> {
        self.project.workspace.want(plan_file(&self.beside(MODE)));
        Ok(match self.attested_hash()? {
            Some(hash) if hash == self.hash() => Approval::Holds,
            Some(_) => Approval::Void,
            None if self.mode()?.unattended => Approval::Missing,
            None => Approval::NotNeeded,
        })
    }

    /// Vouches for `document` as the plan's text.
    pub fn attest(&self, document: &Document) -> Result<()> {
        self.write(&self.attestation_file(), digest(document.source()) + "\n")?;
        self.write_local(ATTESTED_COPY, document.source().to_vec())
    }

    /// The text that the attestation is for, unless another tool made it.
    pub fn attested_text(&self) -> Result<Option<Document>> {
        let hash = self.attested_hash()?;
        Ok(self.bytes(&self.local(ATTESTED_COPY))?.filter(|copy| Some(digest(copy)) == hash).map(Document::parse))
    }
}
