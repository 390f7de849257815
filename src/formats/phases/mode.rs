//! The small files beside a plan: its mode, and its attestation.

pub const MODE: &str = ".mode";
pub const NONCE: &str = ".nonce";
pub const STOP_BLOCKS: &str = ".stop_blocks";
pub const GATE_LAST_LEDGER: &str = ".gate_last_ledger";
pub const ATTESTATION: &str = ".attestation";
pub const ROOT_ATTESTATION: &str = ".plan-attestation";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mode {
    pub unattended: bool,
    pub gated: bool,
    pub guard_off: bool,
}

impl Mode {
    pub fn parse(text: &str) -> Self {
        let has = |wanted: &str| text.split_whitespace().any(|word| word.eq_ignore_ascii_case(wanted));
        Self { unattended: has("autonomous") || has("gate"), gated: has("gate"), guard_off: has("plan-guard-off") }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self { gated: true, .. } => "gated",
            Self { unattended: true, .. } => "autonomous",
            _ => "plain",
        }
    }

    pub fn words(self) -> &'static str {
        if self.gated { "autonomous gate\n" } else { "autonomous\n" }
    }
}

/// The SHA-256 of a plan's raw bytes, in hex.
pub fn digest(bytes: &[u8]) -> String {
    hmac_sha256::Hash::hash(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
