//! Splits a shell's line into commands and their words, without comments, redirections and here-documents.

use std::mem::take;

pub enum Piece {
    Command(Vec<String>),
    /// Of a subshell.
    Open,
    Close,
}

pub fn split(mut line: &str) -> Vec<Piece> {
    let (mut pieces, mut words, mut endings) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(first) = line.chars().next() {
        match first {
            '\\' if line[1..].starts_with('\n') => line = &line[2..],
            '#' => line = &line[line.find('\n').unwrap_or(line.len())..],
            '<' | '>' => {
                let target = line.trim_start_matches(['<', '>', '&']);
                let is_document = &line[..line.len() - target.len()] == "<<";
                line = target.trim_start_matches(['-', ' ', '\t']);
                let target = word(&mut line);
                endings.extend(is_document.then_some(target));
            }
            ';' | '&' | '|' | '(' | ')' | '`' | '\n' => {
                line = &line[1..];
                pieces.extend((!words.is_empty()).then(|| Piece::Command(take(&mut words))));
                match first {
                    '(' => pieces.push(Piece::Open),
                    ')' => pieces.push(Piece::Close),
                    '\n' => take(&mut endings).iter().for_each(|ending| line = after_document(line, ending)),
                    _ => {}
                }
            }
            _ if first.is_whitespace() => line = &line[first.len_utf8()..],
            _ => {
                let word = word(&mut line);
                let is_descriptor = crate::base::text::is_number(&word) && line.starts_with(['<', '>']);
                words.extend((!is_descriptor).then_some(word));
            }
        }
    }
    pieces.extend((!words.is_empty()).then_some(Piece::Command(words)));
    pieces
}

/// Takes one word, without its quotes. A backslash that escapes nothing is that of a Windows path.
fn word(line: &mut &str) -> String {
    let (mut word, mut quote, mut rest) = (String::new(), None, line.chars());
    while let Some(c) = rest.next() {
        match (c, quote) {
            ('\\', None | Some('"')) if rest.as_str().starts_with(['"', '\'', '\\', ' ', '\n', ';']) => {
                word.extend(rest.next().filter(|c| *c != '\n'));
            }
            ('\\', _) => word.push('/'),
            ('"' | '\'', None) => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            (_, None) if c.is_whitespace() || ";&|()<>`".contains(c) => break,
            _ => word.push(c),
        }
        *line = rest.as_str();
    }
    word
}

fn after_document<'a>(mut text: &'a str, ending: &str) -> &'a str {
    while let Some((line, rest)) = text.split_once('\n') {
        if line.trim() == ending {
            return rest;
        }
        text = rest;
    }
    ""
}
