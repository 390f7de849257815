//! What the digest of a path is: the SHA-1 of a prefix for its kind, followed by its contents.
//!
//! Trees on disk hold these digests, so their values must never change.

use serde::Serialize;

use crate::base::text;

/// The digest of a file that is not there.
pub const ABSENT: &str = "-";
/// The digest of a folder, which has the prefix `other` and no contents.
pub const FOLDER: &str = "d0941e68da8f38151ff86a61fc59f7c5cf9fcaa2";

/// Sent with each query for digests, so that a driver only has to feed bytes to SHA-1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DigestPrefixes {
    pub file: &'static str,
    /// For a file that its owner may execute, since git counts that as a change.
    pub executable: &'static str,
    /// For anything but a regular file. A link's contents are its target, and the rest have none.
    pub other: &'static str,
}

pub const PREFIXES: DigestPrefixes = DigestPrefixes { file: "file 0", executable: "file 64", other: "other" };

/// The digest of a regular file that is not executable.
pub fn of_file(bytes: &[u8]) -> String {
    with_prefix(PREFIXES.file, bytes)
}

/// Whether this is the digest of a regular file that holds these bytes, executable or not.
pub fn is_digest_of(digest: &str, bytes: &[u8]) -> bool {
    [PREFIXES.file, PREFIXES.executable].iter().any(|prefix| with_prefix(prefix, bytes) == digest)
}

fn with_prefix(prefix: &str, bytes: &[u8]) -> String {
    text::digest(&[prefix.as_bytes(), bytes].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digests_are_those_that_release_0_3_stored() {
        assert_eq!(of_file(b"a\n"), "9a8d4a67b1587ff6fc61cbb14cf4d5b19cce9116");
        assert!(is_digest_of("51bd0ae6cfb259b21baa93f4d88a926ff78ec40d", b"a\n"));
        assert_eq!(with_prefix(PREFIXES.other, b""), FOLDER);
    }
}
