//! A light plan's approval is its attestation: the hash of its bytes.

use super::LightPlan;
use crate::base::markdown::Document;
use crate::formats::APPROVED_COPY;
use crate::formats::phases::mode::{ATTESTATION, ROOT_ATTESTATION, digest};
use crate::model::{Approval, ApprovalTerms};
use crate::world::error::Result;

impl LightPlan<'_> {
    pub fn attestation_file(&self) -> String {
        match self.has_companions() {
            true if self.is_named() || self.is_closed() => self.beside(ATTESTATION),
            true => self.beside(ROOT_ATTESTATION),
            false => self.local(ATTESTATION),
        }
    }

    fn attested_hash(&self) -> Result<Option<String>> {
        Ok(self.text(&self.attestation_file())?.map(|hash| hash.replace(char::is_whitespace, "").to_ascii_lowercase()))
    }

    pub fn terms(&self) -> Result<ApprovalTerms> {
        let (approved, is_required) = (self.attested_hash()?, self.mode()?.unattended);
        // The hash of no text at all asks for a first approval.
        let is_asked_for = approved == Some(digest(b""));
        Ok(ApprovalTerms {
            is_required: is_required || is_asked_for,
            digest: digest(self.document.source()),
            approved: approved.filter(|_| !is_asked_for),
        })
    }

    pub fn approval(&self) -> Result<Approval> {
        Ok(self.terms()?.standing())
    }

    /// Vouches for `document` as the plan's text.
    pub fn attest(&self, document: &Document) -> Result<()> {
        self.write(&self.attestation_file(), digest(document.source()) + "\n")?;
        self.write_local(APPROVED_COPY, document.source().to_vec())
    }

    /// The text that the attestation is for, unless another tool made it.
    pub fn attested_text(&self) -> Result<Option<Document>> {
        let hash = self.attested_hash()?;
        Ok(self.bytes(&self.local(APPROVED_COPY))?.filter(|copy| Some(digest(copy)) == hash).map(Document::parse))
    }
}
