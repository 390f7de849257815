//! Joins two copies of LESSONS.md, of SYSTEM.md or of their archives.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::markdown::{Document, Heading, Line};

/// `target` with what only `source` says, each part under its own heading. None if that is nothing.
/// What one of `known` has is no news, and neither is the seed.
pub fn merged(target: &Document, source: &Document, known: &[Document], seed: &Document) -> Option<Vec<u8>> {
    let mut said: BTreeSet<_> = known.iter().chain([seed]).flat_map(blocks).map(|(_, lines)| key(&lines)).collect();
    let mut news: Vec<(Option<Heading>, String)> = Vec::new();
    for (heading, lines) in blocks(source) {
        if lines[0].raw.starts_with("*Last refreshed") || !said.insert(key(&lines)) {
            continue;
        }
        let text = lines.iter().map(|line| line.raw).collect::<Vec<_>>().join("\n");
        let place = |heading: &Option<Heading>| heading.map(|heading| heading.line.index);
        match news.last_mut().filter(|(last, _)| place(last) == place(&heading)) {
            Some((_, earlier)) => earlier.extend(["\n", &text]),
            None => news.push((heading, text)),
        }
    }
    if news.is_empty() {
        return None;
    }
    let hints: BTreeSet<_> = seed.lines().map(|line| line.raw).collect();
    if blocks(target)
        .iter()
        .all(|(_, lines)| hints.contains(lines[0].raw) || lines[0].raw.starts_with("*Last refreshed"))
    {
        return Some(source.source().to_vec());
    }
    // Where each heading's own text ends, before any heading under it.
    let mut ends: BTreeMap<_, _> =
        target.headings().map(|heading| (Some(heading.title), heading.line.index + 1)).collect();
    ends.extend(
        blocks(target).iter().map(|(heading, lines)| (heading.map(|h| h.title), lines[lines.len() - 1].index + 1)),
    );
    let end = |heading: &Option<Heading>| ends.get(&heading.map(|heading| heading.title)).copied();
    let mut edit = target.edit();
    for (index, text) in news.iter().filter_map(|(heading, text)| Some((end(heading)?, text))) {
        edit.insert_lines(index, text);
    }
    for (heading, text) in news.iter().filter(|(heading, _)| end(heading).is_none()) {
        edit.append_lines(heading.map_or(text.clone(), |heading| format!("\n{}\n{text}", heading.line.raw)));
    }
    Some(edit.apply())
}

/// Each line with the indented or fenced ones that follow it, and the heading above.
fn blocks(document: &Document) -> Vec<(Option<Heading<'_>>, Vec<Line<'_>>)> {
    let (mut blocks, mut heading) = (Vec::<(_, Vec<Line>)>::new(), None);
    for line in document.lines().filter(|line| line.fenced || !line.raw.trim().is_empty()) {
        let goes_on = line.fenced || line.raw.starts_with([' ', '\t']);
        match (Heading::of(line), blocks.last_mut()) {
            (Some(next), _) => heading = Some(next),
            (_, Some((_, last))) if goes_on && last[0].index + last.len() == line.index => last.push(line),
            _ => blocks.push((heading, vec![line])),
        }
    }
    blocks
}

/// The same for a bullet and for its copy in an archive.
fn key(lines: &[Line]) -> String {
    lines.iter().map(|line| line.raw.split(" [close: ").next().unwrap_or_default().trim()).collect()
}
