//! Links, and making a user's text safe to place in a file.

use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};

use super::document::Document;
use super::hidden::{code_spans, within};

pub struct Link {
    pub label: String,
    pub target: String,
}

/// The `[label](target)` links of one line.
pub fn links(line: &str) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    if !line.contains("](") {
        return links;
    }
    let mut inside = false;
    for event in Parser::new(line.trim_start()) {
        match (event, links.last_mut()) {
            (Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, .. }), _) => {
                links.push(Link { label: String::new(), target: dest_url.into_string() });
                inside = true;
            }
            (Event::End(TagEnd::Link), _) => inside = false,
            (Event::Text(text) | Event::Code(text) | Event::InlineHtml(text), Some(link)) if inside => {
                link.label.push_str(&text);
            }
            _ => {}
        }
    }
    links
}

/// Escapes what would change the outline around `text`: headings, comment openers and unclosed fences.
pub fn inert(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let document = Document::parse(text.replace('\0', "\u{FFFD}")).with_comments_shown();
    for line in document.lines() {
        if line.index > 0 {
            escaped.push('\n');
        }
        let body = line.raw.trim_start();
        escaped.push_str(&line.raw[..line.raw.len() - body.len()]);
        if line.fenced {
            escaped.push_str(body);
            continue;
        }
        if super::Heading::of(line).is_some() || document.unclosed_fences.binary_search(&line.index).is_ok() {
            escaped.push('\\');
        }
        let spans = code_spans(body);
        for (at, c) in body.char_indices() {
            let opens_comment = c == '<' && body[at..].starts_with("<!--") && !within(&spans, at);
            if opens_comment { escaped.push_str("&lt;") } else { escaped.push(c) }
        }
    }
    escaped
}

/// A user's text, to go inside one line.
pub fn inline_text(text: &str) -> String {
    inert(&crate::base::text::one_line(text))
}

/// A path or a command as a code span, whatever it holds.
pub fn inline_code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (ticks, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

/// A user's text as a list item. Further lines are indented under it.
pub fn bullet(text: &str) -> String {
    let mut lines = text.trim().lines();
    let first = crate::base::text::one_line(lines.next().unwrap_or_default());
    let mut bullet = inert(&format!("- {}{first}", if first.starts_with('[') { "\\" } else { "" }));
    for line in inert(&lines.collect::<Vec<_>>().join("\n")).lines() {
        bullet += &format!("\n{}{line}", if line.is_empty() { "" } else { "  " });
    }
    bullet
}
