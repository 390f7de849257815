//! Finds code and comments, in time linear in the text.
//!
//! This is not CommonMark, which lets one unclosed fence or comment hide the rest of a file. Here they hide nothing.

use std::collections::BTreeMap;
use std::ops::Range;

use memchr::memmem;

use super::line::Item;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Block {
    Text,
    Fence,
    Indented,
}

/// Each line's block, and the lines that open a fence without end.
pub(super) fn blocks(text: &str, lines: &[Range<usize>]) -> (Vec<Block>, Vec<usize>) {
    let mut blocks = vec![Block::Text; lines.len()];
    let unclosed = mark_fences(text, lines, &mut blocks);
    let (mut in_list, mut may_start) = (false, true);
    for (range, block) in lines.iter().zip(&mut blocks) {
        let line = &text[range.clone()];
        if line.trim_ascii_start().is_empty() {
            may_start = true;
        } else if !line.starts_with("    ") {
            in_list = Item::parse(line).is_some() || (in_list && line.starts_with([' ', '\t']));
            may_start = false;
        } else if may_start && !in_list && *block == Block::Text {
            *block = Block::Indented;
        } else {
            may_start = false;
        }
    }
    (blocks, unclosed)
}

struct FenceLine {
    index: usize,
    tilde: bool,
    length: usize,
    can_open: bool,
}

fn mark_fences(text: &str, lines: &[Range<usize>], blocks: &mut [Block]) -> Vec<usize> {
    let fence_line = |(index, range): (usize, &Range<usize>)| {
        let line = text.as_bytes()[range.clone()].trim_ascii_start();
        let mark = *line.first().filter(|mark| matches!(mark, b'`' | b'~'))?;
        let length = line.iter().take_while(|byte| **byte == mark).count();
        let can_open = mark == b'~' || !line[length..].contains(&b'`');
        (length >= 3).then_some(FenceLine { index, tilde: mark == b'~', length, can_open })
    };
    let fences: Vec<FenceLine> = lines.iter().enumerate().filter_map(fence_line).collect();

    // Knowing the longest later fence tells an unclosed one without a search.
    let mut longest = [0, 0];
    let mut closes = vec![false; fences.len()];
    for (fence, closes) in fences.iter().zip(&mut closes).rev() {
        let later = &mut longest[usize::from(fence.tilde)];
        *closes = *later >= fence.length;
        *later = fence.length.max(*later);
    }

    let mut unclosed = Vec::new();
    let mut open: Option<&FenceLine> = None;
    for (fence, closes) in fences.iter().zip(closes) {
        match open {
            Some(opener) if opener.tilde == fence.tilde && fence.length >= opener.length => {
                blocks[opener.index..=fence.index].fill(Block::Fence);
                open = None;
            }
            None if fence.can_open && closes => open = Some(fence),
            None if fence.can_open => unclosed.push(fence.index),
            _ => {}
        }
    }
    unclosed
}

/// The comments, and where one opens without end.
pub(super) fn comments(text: &str, lines: &[Range<usize>], blocks: &[Block]) -> (Vec<Range<usize>>, Option<usize>) {
    let mut spans_of_line = (usize::MAX, Vec::new());
    let mut in_code = |offset: usize| {
        let index = lines.partition_point(|line| line.start <= offset) - 1;
        if blocks[index] != Block::Text {
            return true;
        }
        if spans_of_line.0 != index {
            spans_of_line = (index, code_spans(&text[lines[index].clone()]));
        }
        within(&spans_of_line.1, offset - lines[index].start)
    };
    let finders = [memmem::Finder::new("<!--"), memmem::Finder::new("-->")];
    let mut next = |finder: &memmem::Finder, from: usize| {
        finder.find_iter(&text.as_bytes()[from..]).map(|at| from + at).find(|at| !in_code(*at))
    };
    let mut comments: Vec<Range<usize>> = Vec::new();
    while let Some(start) = next(&finders[0], comments.last().map_or(0, |last| last.end)) {
        match next(&finders[1], start + "<!--".len()) {
            Some(close) => comments.push(start..close + "-->".len()),
            None => return (comments, Some(start)),
        }
    }
    (comments, None)
}

/// Whether one of these ordered ranges holds `offset`.
pub fn within(ranges: &[Range<usize>], offset: usize) -> bool {
    holder(ranges, offset).is_some()
}

pub(super) fn holder(ranges: &[Range<usize>], offset: usize) -> Option<&Range<usize>> {
    ranges.get(ranges.partition_point(|range| range.end <= offset)).filter(|range| range.start <= offset)
}

pub(super) fn code_spans(line: &str) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in memchr::memchr_iter(b'`', line.as_bytes()) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    let mut latest_of_length = BTreeMap::new();
    let mut partners = vec![None; runs.len()];
    for (index, run) in runs.iter().enumerate().rev() {
        partners[index] = latest_of_length.insert(run.len(), index);
    }
    let mut spans = Vec::new();
    let mut index = 0;
    while index < runs.len() {
        if let Some(partner) = partners[index] {
            spans.push(runs[index].start..runs[partner].end);
            index = partner;
        }
        index += 1;
    }
    spans
}

pub(super) fn blank(text: &str, comments: &[Range<usize>]) -> String {
    let mut visible = String::with_capacity(text.len());
    for comment in comments {
        visible.push_str(&text[visible.len()..comment.start]);
        let blanked = |byte: u8| if matches!(byte, b'\n' | b'\r') { char::from(byte) } else { ' ' };
        visible.extend(text[comment.clone()].bytes().map(blanked));
    }
    visible.push_str(&text[visible.len()..]);
    visible
}
