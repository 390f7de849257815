//! Untrusted Markdown as HTML that runs nothing and loads nothing.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

const SAFE_SCHEMES: [&str; 3] = ["https://", "http://", "mailto:"];

/// Headings start at the third level, below those of the page.
pub fn block_html(text: &str) -> String {
    // For each open link or image, whether it was kept as a link.
    let mut links = Vec::new();
    let mut depth = Vec::new();
    let mut events = Vec::new();
    let markup = |text: &'static str| Event::InlineHtml(text.into());
    let mut heading = HeadingLevel::H3;
    for event in
        Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS)
    {
        match event {
            // Comments are shown too: the agent reads them, so whoever approves must see them.
            Event::Html(raw) | Event::InlineHtml(raw) => events.push(Event::Text(raw)),
            Event::Start(Tag::HtmlBlock) => events.push(markup("<pre class=\"raw\">")),
            Event::End(TagEnd::HtmlBlock) => events.push(markup("</pre>")),
            Event::Start(
                Tag::Link { dest_url, link_type, title, id } | Tag::Image { dest_url, link_type, title, id },
            ) => {
                let is_safe = SAFE_SCHEMES.iter().any(|scheme| dest_url.starts_with(scheme)) && !links.contains(&true);
                links.push(is_safe);
                events.extend(is_safe.then_some(Event::Start(Tag::Link { dest_url, link_type, title, id })));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                events.extend((links.pop() == Some(true)).then_some(Event::End(TagEnd::Link)))
            }
            Event::Start(Tag::Heading { level, .. }) => {
                depth.retain(|outer| *outer < level);
                heading = HeadingLevel::try_from(3 + depth.len()).unwrap_or(HeadingLevel::H6);
                depth.push(level);
                events.push(Event::Start(Tag::Heading { level: heading, id: None, classes: vec![], attrs: vec![] }));
            }
            Event::End(TagEnd::Heading(_)) => events.push(Event::End(TagEnd::Heading(heading))),
            // The page allows no style attribute, and a fence's label would become a class.
            Event::Start(Tag::Table(_)) => events.push(Event::Start(Tag::Table(Vec::new()))),
            Event::Start(Tag::CodeBlock(_)) => events.push(Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))),
            Event::TaskListMarker(ticked) => events.push(Event::Text(if ticked { "☑ " } else { "☐ " }.into())),
            // Plan files put one field on each line.
            Event::SoftBreak => events.push(Event::HardBreak),
            other => events.push(other),
        }
    }
    let mut output = String::new();
    html::push_html(&mut output, events.into_iter());
    output
}

/// One line, with no block around it.
pub fn inline_html(text: &str) -> String {
    // The leading word keeps `# ` or `1. ` from opening a block.
    let block = block_html(&format!("x {}", crate::base::text::one_line(text)));
    block.strip_prefix("<p>x ").and_then(|rest| rest.strip_suffix("</p>\n")).unwrap_or_default().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_and_mail_links_are_live() {
        assert_eq!(inline_html("[a](https://example.com/\"x)"), "<a href=\"https://example.com/%22x\">a</a>");
        for target in ["javascript:x", "JaVaScRiPt:x", "&#106;avascript:x", "data:text/html,x", "//example.com", "ask"]
        {
            assert_eq!(inline_html(&format!("[a]({target}) ![b]({target})")), "a b");
        }
        assert_eq!(inline_html("![a](https://example.com/a.png)"), "<a href=\"https://example.com/a.png\">a</a>");
    }

    #[test]
    fn raw_html_is_text() {
        assert_eq!(inline_html("# <b onclick=x>"), "# &lt;b onclick=x&gt;");
        assert_eq!(block_html("<script>x</script>"), "<pre class=\"raw\">&lt;script&gt;x&lt;/script&gt;</pre>");
    }
}
