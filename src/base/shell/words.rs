//! Splits a shell's line into commands and their words, without comments, redirections and here-documents.

use std::mem::take;

use super::tokens::{Kind, Tokens};

pub enum Piece {
    Command(Vec<String>),
    /// The start of a subshell.
    Open,
    Close,
}

pub fn split(line: &str) -> Vec<Piece> {
    let (mut pieces, mut words, mut delimiters) = (Vec::new(), Vec::new(), Vec::new());
    let mut tokens = Tokens::of(line);
    while let Some(token) = tokens.next() {
        match token.kind {
            Kind::Word(word) => words.push(word),
            Kind::Delimiter(delimiter) => delimiters.push(delimiter),
            Kind::Separator(separator) => {
                pieces.extend((!words.is_empty()).then(|| Piece::Command(take(&mut words))));
                match separator {
                    '(' => pieces.push(Piece::Open),
                    ')' => pieces.push(Piece::Close),
                    '\n' => delimiters.drain(..).for_each(|delimiter| tokens.skip_document(&delimiter)),
                    _ => {}
                }
            }
            Kind::Redirection | Kind::Target | Kind::Comment | Kind::Space => {}
        }
    }
    pieces.extend((!words.is_empty()).then_some(Piece::Command(words)));
    pieces
}
