//! Markdown as an outline with byte ranges, and edits as splices. Knows nothing of plans.

mod document;
mod encoding;
mod endings;
mod hidden;
mod html;
mod inline;
mod line;
#[cfg(test)]
pub mod properties;
mod section;
mod splice;
mod table;

pub use document::Document;
pub use encoding::{InvalidUtf8, is_utf16, may_be_garbled};
pub use endings::lines;
pub use hidden::within;
pub use html::{block_html, inline_html};
pub use inline::{Link, bullet, inert, inline_code, inline_text, links};
pub use line::Line;
pub use section::{Heading, Section};
pub use splice::Splice;
pub use table::{Row, escape_cell};
