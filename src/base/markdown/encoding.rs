//! Tells text from what must not be read as UTF-8, since it would be misread, or saved in two encodings.

use bstr::ByteSlice;

use super::Document;

/// How many bytes that are not UTF-8 a reader puts up with.
#[derive(Clone, Copy)]
pub enum InvalidUtf8 {
    Refuse,
    /// No more than the file has characters beyond ASCII, which show it to be UTF-8. It may also end inside one.
    AllowFew,
    /// For a file that only ASCII is read from and added to.
    Allow,
}

impl Document {
    /// The document, or why it is not text.
    pub fn checked(self, policy: InvalidUtf8) -> Result<Self, String> {
        let fault = match memchr::memchr(0, self.text().as_bytes()) {
            None if !self.is_utf8 => first_of_too_many(self.source(), policy),
            // UTF-16 is full of these, and no text has one.
            nul => nul,
        };
        match fault {
            Some(offset) => Err(format!("it is not UTF-8 text at line {}", self.line_at(offset).number())),
            None => Ok(self),
        }
    }
}

/// Whether text read from `before` has come back in `after`, with U+FFFD in place of a stray byte.
pub fn may_be_garbled(before: &[u8], after: &[u8]) -> bool {
    let count =
        |bytes: &[u8]| memchr::memchr_iter(0xEF, bytes).filter(|at| bytes[*at..].starts_with(b"\xEF\xBF\xBD")).count();
    count(after) > count(before)
}

/// By its BOM, or by its first two letters. For texts in which a NUL may be mere damage.
pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..128, 0, 1..128, 0, ..] | [0, 1..128, 0, 1..128, ..])
}

fn first_of_too_many(bytes: &[u8], policy: InvalidUtf8) -> Option<usize> {
    let chunks = || ByteSlice::utf8_chunks(bytes);
    let allowed = match policy {
        InvalidUtf8::Refuse => 0,
        InvalidUtf8::AllowFew => {
            let characters = chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii()).count();
            characters + chunks().filter(|chunk| chunk.incomplete()).count()
        }
        InvalidUtf8::Allow => return None,
    };
    chunks().filter(|chunk| !chunk.invalid().is_empty()).nth(allowed)?;
    Some(chunks().next()?.valid().len())
}
